#pragma once

#include "irt/layout.h"

// A subscale's items share a standard normal factor besides the trait, which is specific to them.

namespace difkit {

// Equally spaced nodes for such a factor, with weights that sum to 1. A single node stands for
// none.
struct SpecificGrid {
  explicit SpecificGrid(Index count = 1);

  Index size() const { return nodes.size(); }

  Vector nodes;
  Vector weights;
};

// Enough nodes for the narrowest posterior that a column's specific slopes can give.
Index specific_nodes_needed(const Layout& layout, Index subscale, const VectorView& column);

// An item's probabilities at every trait level, for one node of its factor after another.
class NestedTable {
 public:
  // The number of trait levels is a multiple of kLanes.
  void evaluate(const Item& item, const VectorView& column, Levels theta, const SpecificGrid& grid);

  // Nodes by categories.
  const Matrix& probability() const { return probability_; }

  // Its derivatives are those of an item whose slope is 1, at the levels `log_odds()`.
  Answer answer(Index category) const {
    return {
        category, parameters_.data(), probability_.data(), log_odds_.size(), {0, log_odds_.size()}};
  }
  const Vector& log_odds() const { return log_odds_; }
  const Vector& parameters() const { return parameters_; }

 private:
  Vector parameters_;
  Vector log_odds_;  // What the two factors add to the intercepts.
  Matrix probability_;
};

// The mean over the factor, of a column of values in the order of a NestedTable.
DIFKIT_KERNEL void average_over(const SpecificGrid& grid, const double* values, Index levels,
                                double* out) {
  const double* weights = grid.weights.data();
  for (Index q = 0; q < levels; q += kLanes) {
    Pack sum = Pack::all(0);
    for (Index r = 0; r < grid.size(); ++r)
      sum = sum + Pack::load(values + r * levels + q) * weights[r];
    sum.store(out + q);
  }
}

// Fisher's information about the trait. Of a subscale's, only so much is left as its factor's prior
// and its items cannot take for the factor's. The number of levels is a multiple of kLanes.
Vector trait_information(const Layout& layout, const VectorView& column, const Vector& theta);

}  // namespace difkit
