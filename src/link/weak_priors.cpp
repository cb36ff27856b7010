#include "link/weak_priors.h"

#include <cmath>

namespace difkit {
namespace {

constexpr Spread kTie{0.15, 0.12, 0.12};
constexpr double kElbow = 0.6;  // In SDs: where the normal turns into the exponential.

// Adds terms that are by the differences `plus` - `minus` of free parameters, or with no
// `minus` by `plus` alone.
void add_differences(const Evaluation& terms, const std::vector<Index>& plus,
                     const std::vector<Index>& minus, Evaluation& at) {
  for (Index r = 0; r < terms.gradient.size(); ++r) {
    at.gradient[plus[r]] += terms.gradient[r];
    if (!minus.empty()) at.gradient[minus[r]] -= terms.gradient[r];
    for (Index c = 0; at.information.size() > 0 && c < terms.gradient.size(); ++c) {
      at.information(plus[r], plus[c]) += terms.information(r, c);
      if (minus.empty()) continue;
      at.information(minus[r], minus[c]) += terms.information(r, c);
      at.information(plus[r], minus[c]) -= terms.information(r, c);
      at.information(minus[r], plus[c]) -= terms.information(r, c);
    }
  }
}

}  // namespace

Ties::Ties(const std::vector<Contrast>& contrasts) : contrasts_(contrasts) {
  for (const Contrast& contrast : contrasts) {
    precisions_.push_back(Cholesky(contrast.covariance(kTie)).inverse());
    predictors_.emplace_back(contrast.size(), 2) << contrast.stretch, contrast.shift;
  }
}

Evaluation Ties::of_contrast(std::size_t i, const Vector& free, const Vector& correction) const {
  const Vector difference = contrasts_[i].difference(free) - predictors_[i].lazyProduct(correction);
  const Vector scaled = precisions_[i].lazyProduct(difference);
  const double squared = 1 + difference.dot(scaled) / (kElbow * kElbow);
  const double root = std::sqrt(squared);
  return {kElbow * kElbow * (1 - root), -scaled / root,
          (precisions_[i] - scaled.lazyProduct(scaled.transpose()) / (kElbow * kElbow * squared)) /
              root};
}

Evaluation Ties::of_correction(const Vector& free, const Vector& correction) const {
  const Vector precision = correction_precision();
  Evaluation total{-correction.cwiseAbs2().dot(precision) / 2, -correction.cwiseProduct(precision),
                   precision.asDiagonal()};
  for (std::size_t i = 0; i < contrasts_.size(); ++i) {
    const Evaluation own = of_contrast(i, free, correction);
    const Matrix weighted = own.information.lazyProduct(predictors_[i]);
    total.value += own.value;
    total.gradient -= predictors_[i].transpose().lazyProduct(own.gradient);
    total.information += predictors_[i].transpose().lazyProduct(weighted);
  }
  return total;
}

void Ties::operator()(const Vector& free, Evaluation& at) const {
  Executor serial;
  const auto objective = [&](const Vector& x, Derivatives) { return of_correction(free, x); };
  const Optimum best =
      maximise(objective, Vector::Zero(2), std::nullopt, {1e-10, 100, true}, serial);
  at.value += best.value;
  Matrix coupling = Matrix::Zero(free.size(), 2);
  for (std::size_t i = 0; i < contrasts_.size(); ++i) {
    const Contrast& contrast = contrasts_[i];
    const Evaluation own = of_contrast(i, free, best.estimate);
    add_differences(own, contrast.focal, contrast.reference, at);
    for (Index r = 0; r < contrast.size(); ++r) {
      coupling.row(contrast.focal[r]) = own.information.row(r).lazyProduct(predictors_[i]);
      if (contrast.reference.empty()) continue;
      coupling.row(contrast.reference[r]) = -coupling.row(contrast.focal[r]);
    }
  }
  if (at.information.size() > 0)
    at.information -= gram(outer(coupling, best.information.whitener()));
}

void hold_stretch(const std::vector<Contrast>& contrasts, double people, const Vector& free,
                  Evaluation& at) {
  std::vector<Index> plus;
  std::vector<Index> minus;
  Vector slopes(contrasts.size());
  double sum = 0;
  for (Index i = 0; i < slopes.size(); ++i) {
    const Contrast& contrast = contrasts[i];
    plus.push_back(contrast.focal[0]);
    if (!contrast.reference.empty()) minus.push_back(contrast.reference[0]);
    slopes[i] = contrast.stretch[0];
    sum += contrast.stretch.dot(contrast.difference(free));
  }
  const double precision = 4 * people / std::pow(slopes.squaredNorm() + 1, 2);
  add_differences({0, -precision * sum * slopes, precision * gram(slopes)}, plus, minus, at);
  at.value -= precision * sum * sum / 2;
}

Spacers::Spacers(const Design& observed, const ParameterMap& map) {
  for (const Item& item : observed.items) {
    for (Index k = 2; !item.model->sums_thresholds() && k < item.categories(); ++k) {
      for (Index g = 0; g < observed.group_count(); ++g) {
        const int upper = map.index()(item.rows[k - 1], g);
        if (upper == ParameterMap::kFixed || !map.is_free(item.rows[k], g)) continue;
        if (!observed.used_by(item, g)[k - 1])
          pairs_.emplace_back(upper, map.index()(item.rows[k], g));
      }
    }
  }
}

void Spacers::operator()(const Vector& free, Evaluation& at) const {
  constexpr double kWeight = 0.5;
  for (const auto& [upper, lower] : pairs_) {
    const double gap = free[upper] - free[lower];
    const double push = 1 / std::expm1(gap);
    at.value += kWeight * std::log(-std::expm1(-gap));
    add_differences({0, Vector::Constant(1, kWeight * push),
                     Matrix::Constant(1, 1, kWeight * push * (1 + push))},
                    {upper}, {lower}, at);
  }
}

}  // namespace difkit
