#include "link/evidence.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

namespace difkit {

void Quadratic::operator+=(const Quadratic& other) {
  constant += other.constant;
  slope = {slope.stretch + other.slope.stretch, slope.shift + other.slope.shift};
  curvature = {curvature.stretch + other.curvature.stretch,
               curvature.shift + other.curvature.shift};
  cross += other.cross;
}

Quadratic Quadratic::moved(double offset) const {
  return {(*this)(0, offset),
          {slope.stretch - offset * cross, slope.shift - offset * curvature.shift},
          curvature,
          cross};
}

Quadratic Quadratic::widened(double variance, double determinant) const {
  const double kept = 1 / (1 + variance * curvature.shift);
  const double left = variance * kept;
  return {constant + (left * slope.shift * slope.shift - std::log(determinant / kept)) / 2,
          {slope.stretch - left * slope.shift * cross, kept * slope.shift},
          {curvature.stretch - left * cross * cross, kept * curvature.shift},
          kept * cross};
}

double Quadratic::draw_offset(double variance, Correction at, RandomStream& random) const {
  const double left = 1 / (1 / variance + curvature.shift);
  return left * (slope.shift - cross * at.stretch - curvature.shift * at.shift) +
         std::sqrt(left) * random.normal();
}

Evidence::Evidence(const Contrast& contrast, const ContrastEstimate& estimate, Spread details)
    : lean_(contrast.shift) {
  const Matrix whiten = Cholesky(estimate.covariance).whitener();
  const Eigen::SelfAdjointEigenSolver<Matrix> prior(
      outer(outer(whiten, contrast.covariance(details)), whiten));
  rotation_ = prior.eigenvectors().transpose();
  prior_variance_ = prior.eigenvalues().cwiseMax(0);
  const Matrix diagonalise = inner(prior.eigenvectors(), whiten);
  restore_ = outer(estimate.covariance, diagonalise);
  estimate_ = diagonalise.lazyProduct(estimate.value);
  stretch_ = diagonalise.lazyProduct(contrast.stretch);
  shift_ = diagonalise.lazyProduct(contrast.shift);
}

// The likelihood if the item had no shift of its own, but for the determinant.
Quadratic Evidence::given_shift(double detail, double& determinant) const {
  Quadratic result;
  for (Index r = 0; r < estimate_.size(); ++r) {
    const double variance = 1 + detail * detail * prior_variance_[r];
    const double precision = 1 / variance;
    determinant *= variance;
    result.constant -= precision * estimate_[r] * estimate_[r] / 2;
    result.slope.stretch += precision * estimate_[r] * stretch_[r];
    result.slope.shift += precision * estimate_[r] * shift_[r];
    result.curvature.stretch += precision * stretch_[r] * stretch_[r];
    result.curvature.shift += precision * shift_[r] * shift_[r];
    result.cross += precision * stretch_[r] * shift_[r];
  }
  return result;
}

// The item's own shift adds to the correction's, so it is integrated out in closed form.
Quadratic Evidence::likelihood(Scales scales) const {
  double determinant = 1;
  const Quadratic form = given_shift(scales.detail, determinant);
  return form.widened(scales.shift * scales.shift, determinant);
}

// The noise is rotated too, so that the draw does not depend on the eigenvectors' signs.
Vector Evidence::draw(Scales scales, Correction correction, double lean,
                      RandomStream& random) const {
  const double detail = scales.detail;
  double determinant = 1;
  lean += given_shift(detail, determinant)
              .draw_offset(scales.shift * scales.shift,
                           {correction.stretch, correction.shift + lean}, random);
  Vector noise(estimate_.size());
  for (Index r = 0; r < noise.size(); ++r) noise[r] = random.normal();
  Vector drawn(estimate_.size());
  for (Index r = 0; r < drawn.size(); ++r) {
    const double trust = 1 - 1 / (1 + detail * detail * prior_variance_[r]);
    const double residual =
        estimate_[r] - correction.stretch * stretch_[r] - (correction.shift + lean) * shift_[r];
    drawn[r] = trust * residual + std::sqrt(trust) * rotation_.row(r).dot(noise);
  }
  return lean * lean_ + restore_.lazyProduct(drawn);
}

}  // namespace difkit
