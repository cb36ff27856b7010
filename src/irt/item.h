#pragma once

#include <vector>

#include "numeric/matrix.h"

namespace difkit {

// With two categories, either family is the 2PL.
enum class Family { kGraded, kPartialCredit };

constexpr Index kMaxCategories = 32;

// An item has as many parameters as categories: the slope, then an intercept per category above 0.
struct Item {
  Family family;
  Index categories;
  Index offset;  // Of its slope, among a group's parameters.

  // Intercept k goes with `steps(k) * slope * theta`.
  double steps(Index k) const { return family == Family::kGraded ? 1 : static_cast<double>(k); }
};

// Rewrites an item's parameters for z, where theta = mean + sd * z, and back.
void to_own_scale(const Item& item, double mean, double sd, double* parameters);
void to_common_scale(const Item& item, double mean, double sd, double* parameters);

// A graded item's intercepts must fall.
bool in_order(const Item& item, const double* parameters);
void put_in_order(const Item& item, double* parameters);

// Writes P(category k | theta[q]) to out[k * nodes + q]. `nodes` is a multiple of kLanes.
void category_probabilities(const Item& item, const double* parameters, const double* theta,
                            Index nodes, double* out);

// An item's probabilities and their derivatives on a set of nodes, which must outlive the table.
class ItemTable {
 public:
  ItemTable(const Item& item, const double* parameters, const Vector& nodes);

  // Nodes by categories.
  const Matrix& probability() const { return probability_; }

  // Nodes by parameters: the derivatives of one category's log-probability.
  Matrix score(Index category) const;

  // Minus the Hessian of sum(counts * log(probability)), for counts of nodes by categories.
  Matrix curvature(const Matrix& counts) const;

  // Fisher's information about theta at each node.
  Vector information() const;

 private:
  auto at_least(Index k) const {
    return probability_.rightCols(item_.categories - k).rowwise().sum();
  }
  auto below(Index k) const { return probability_.leftCols(k).rowwise().sum(); }
  double crowding(Index category) const;
  Matrix intercept_score(Index category) const;
  Vector by_steps(const Matrix& intercept_score) const;
  Vector intercept_curvature(const Matrix& counts, Index k, Index m) const;

  Item item_;
  Vector parameters_;
  const Vector& nodes_;
  Matrix probability_;
};

}  // namespace difkit
