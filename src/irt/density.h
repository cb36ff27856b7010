#pragma once

#include <vector>

#include "irt/specific.h"

namespace difkit {

// Equally spaced nodes for a standardised trait, and the density's spline basis at them.
struct Grid {
  Grid(Index count, Index shape_terms);

  Vector nodes;
  Matrix basis;                        // Nodes by shape terms.
  std::vector<SpecificGrid> specific;  // Per subscale.
};

constexpr double kGridEnd = 6;

// Enough nodes for the narrowest posterior that these parameters give, as a multiple of 8.
Index nodes_needed(const Layout& layout, const Vector& own_parameters);

// Gives each subscale at least the nodes that a column needs. Returns whether any had too few.
bool refine_specific(const Layout& layout, const VectorView& column, Grid& grid);

// The log-density -z^2 / 2 + basis * shape, tilted by a quadratic so that the mean is exactly 0 and
// the variance exactly 1. The grid must outlive it.
class Density {
 public:
  Density(const Grid& grid, const VectorView& shape);

  // They sum to 1.
  const Vector& weights() const { return weights_; }
  const Vector& log_weights() const { return log_weights_; }

  // Nodes by shape terms: the derivatives of the log-weights.
  Matrix score() const;

  // Minus the Hessian of sum(counts * log(weights)).
  Matrix curvature(const Vector& counts) const;

 private:
  double normalise(Vector log_weights);
  void standardise();
  Matrix quadratic_part(const Matrix& functions) const;

  const Grid& grid_;
  Vector log_weights_;
  Vector weights_;
};

}  // namespace difkit
