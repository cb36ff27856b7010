#include "irt/density.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/cholesky.h"

namespace difkit {
namespace {

constexpr Index kMaxNodes = 480;
constexpr double kOuterKnot = 2;

// A natural cubic spline with equally spaced knots: 1, z, and `terms` + 1 further columns.
Matrix natural_spline(const Vector& z, Index terms) {
  const Vector knots = Vector::LinSpaced(terms + 3, -kOuterKnot, kOuterKnot);
  const auto ramp = [&](Index k) -> Vector {
    return ((z.array() - knots[k]).max(0).cube() - (z.array() - kOuterKnot).max(0).cube()) /
           (kOuterKnot - knots[k]);
  };
  Matrix basis(z.size(), terms + 3);
  basis.col(0).setOnes();
  basis.col(1) = z;
  for (Index k = 0; k <= terms; ++k) basis.col(k + 2) = ramp(k) - ramp(terms + 1);
  return basis;
}

// Makes the columns orthonormal under the weights, in order. Returns the combinations that it
// formed.
Matrix orthonormalise(Matrix& columns, const Vector& weights) {
  const Matrix mix = Cholesky(inner(weights.asDiagonal() * columns, columns)).whitener();
  columns = outer(columns, mix);
  return mix.transpose();
}

// Rows that combine the spline's columns into ones that are orthonormal, and orthogonal to 1, z and
// z^2, under the normal density. Subtracting z^2 itself would do that too, but could turn a tail
// upward, where no item sees it. These stay linear in the tails, so the density keeps falling.
Matrix orthogonal_splines(Index terms) {
  const Vector z = Vector::LinSpaced(121, -kGridEnd, kGridEnd);
  Vector normal = (-z.array().square() / 2).exp();
  normal /= normal.sum();
  const Matrix spline = natural_spline(z, terms);
  Matrix columns = spline;
  const Matrix to_orthonormal = orthonormalise(columns, normal);
  // Within the spline space, orthogonal to z^2 means orthogonal to the spline that is nearest to
  // it.
  const Matrix nearest = outer(inner(z.cwiseAbs2().cwiseProduct(normal), columns), to_orthonormal);
  const Matrix identity = Matrix::Identity(terms + 3, terms + 3);
  Matrix ordered(terms + 3, terms + 3);
  ordered << identity.topRows(2), nearest, identity.middleRows(2, terms);
  columns = outer(spline, ordered);
  return inner(orthonormalise(columns, normal).rightCols(terms), ordered);
}

}  // namespace

Grid::Grid(Index count, Index shape_terms)
    : nodes(Vector::LinSpaced(count, -kGridEnd, kGridEnd)), basis(count, 0) {
  if (shape_terms == 0) return;
  basis = outer(natural_spline(nodes, shape_terms), orthogonal_splines(shape_terms));
}

// On equally spaced nodes h apart, the error of integrating a normal curve of SD s falls as
// exp(-2 pi^2 s^2 / h^2), and that of a logistic curve of slope a as exp(-2 pi^2 / (a h)).
Index nodes_needed(const Layout& layout, const Vector& own_parameters) {
  const Vector z = Vector::LinSpaced(24, -3.5, 3.5);
  const Vector precision =
      trait_information(layout, own_parameters, z).array() + (layout.shape_rows.size > 0 ? 6 : 1);
  double steepest = 0;
  for (const Item& item : layout.items) {
    steepest = std::max(steepest, std::abs(own_parameters[item.slope_row()]));
  }
  const double per_unit = std::max(0.95 * std::sqrt(precision.maxCoeff()), 0.8 * steepest);
  const double count = std::clamp(2 * kGridEnd * per_unit + 1, 32.0, double{kMaxNodes});
  return round_up(static_cast<Index>(count), 2 * kLanes);
}

bool refine_specific(const Layout& layout, const VectorView& column, Grid& grid) {
  grid.specific.resize(layout.subscales.size());
  bool refined = false;
  for (Index s = 0; s < layout.subscale_count(); ++s) {
    // The margin spares a search most second rounds.
    const Index needed = specific_nodes_needed(layout, s, column);
    if (needed <= grid.specific[s].size() + 1) continue;
    grid.specific[s] = SpecificGrid(needed + 1);
    refined = true;
  }
  return refined;
}

Density::Density(const Grid& grid, const VectorView& shape) : grid_(grid) {
  Vector log_weights = -grid.nodes.cwiseAbs2() / 2;
  for (Index k = 0; k < shape.size(); ++k) log_weights += shape[k] * grid.basis.col(k);
  log_weights[0] -= std::log(2.0);  // The trapezoid rule.
  log_weights[log_weights.size() - 1] -= std::log(2.0);
  normalise(std::move(log_weights));
  if (shape.size() > 0) standardise();
}

// Returns the log of the total that it divided by.
double Density::normalise(Vector log_weights) {
  const double top = log_weights.maxCoeff();
  weights_.resize(log_weights.size());
  vectorised([&] {
    for (Index q = 0; q < weights_.size(); q += kLanes) {
      exp(Pack::load(&log_weights[q]) + -top).store(&weights_[q]);
    }
  });
  const double total = weights_.sum();
  const double log_total = top + std::log(total);
  weights_ /= total;
  log_weights_ = std::move(log_weights);
  log_weights_.array() -= log_total;
  return log_total;
}

// The tilt by z and z^2 - 1 that minimises the total is the one that makes both their means 0. The
// problem is convex, so Newton's method with halving solves it.
void Density::standardise() {
  const auto z = grid_.nodes.array();
  const Eigen::ArrayXd excess = z.square() - 1;
  for (int iteration = 0; iteration < 200; ++iteration) {
    const auto w = weights_.array();
    const double m1 = (w * z).sum();
    const double m2 = (w * excess).sum();
    if (std::abs(m1) + std::abs(m2) < 1e-12) return;
    const double v11 = (w * (z - m1).square()).sum() + 1e-9;
    const double v12 = (w * (z - m1) * (excess - m2)).sum();
    const double v22 = (w * (excess - m2).square()).sum() + 1e-9;
    Vector step =
        ((v12 * m2 - v22 * m1) * z + (v12 * m1 - v11 * m2) * excess) / (v11 * v22 - v12 * v12);
    step *= std::min(1.0, 40 / step.lpNorm<Eigen::Infinity>());
    const Vector before = log_weights_;
    for (int halving = 0; halving < 30 && normalise(before + step) > 1e-14; ++halving) step /= 2;
  }
}

// The regression of each column on 1, z and z^2, under the weights.
Matrix Density::quadratic_part(const Matrix& functions) const {
  Matrix powers(weights_.size(), 3);
  powers << Vector::Ones(weights_.size()), grid_.nodes, grid_.nodes.cwiseAbs2();
  orthonormalise(powers, weights_);
  return outer(powers, inner(weights_.asDiagonal() * functions, powers));
}

Matrix Density::score() const {
  if (grid_.basis.cols() == 0) return grid_.basis;
  return grid_.basis - quadratic_part(grid_.basis);
}

Matrix Density::curvature(const Vector& counts) const {
  if (grid_.basis.cols() == 0) return {};
  const Matrix derivatives = score();
  const Vector smoothed = quadratic_part(counts.cwiseQuotient(weights_)).cwiseProduct(weights_);
  return inner(smoothed.asDiagonal() * derivatives, derivatives);
}

}  // namespace difkit
