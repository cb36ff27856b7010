#pragma once

#include <array>
#include <vector>

#include "irt/likelihood.h"

namespace difkit {

// Which groups have the same parameters for an item. Shared items link the groups' scales.
struct Sharing {
  // Every item shared by all groups, or by none.
  static Sharing all(const Design& design);
  static Sharing none(const Design& design);

  Eigen::MatrixXi label;    // Items by groups. Groups with equal labels share the item.
  bool linked;              // If not, each group's mean and SD are fixed.
  std::vector<Link> fixed;  // Where they are fixed, per group. Empty for 0 and 1.
};

// An intercept this large stands for infinity.
constexpr double kEndless = 100;

// The map from free parameters to a Calibration. An answer that none of the groups which share an
// item gave has a chance of 0, as its maximum-likelihood estimate is, and no parameter.
class Constraints {
 public:
  static constexpr int kFixed = -1;

  // The design must outlive the constraints.
  Constraints(const Design& design, const Sharing& sharing);

  Index size() const { return size_; }
  bool linked() const { return linked_; }

  // Shaped as a Calibration: each entry's free parameter, or kFixed.
  const Eigen::MatrixXi& index() const { return index_; }

  // The lowest category that has a chance. A partial credit item's intercepts count from it.
  Index lowest(Index item, Index group) const { return lowest_(item, group); }

  // Is this row of a group's item a parameter of its own, and neither fixed nor tied to the last?
  bool is_free(Index row, Index group) const {
    return index_(row, group) != kFixed &&
           (row == 0 || index_(row, group) != index_(row - 1, group));
  }

  Calibration expand(const Vector& free) const;

  // The reverse. Entries that share a parameter are averaged, with a weight per group.
  Vector gather(const Calibration& calibration, const Vector& group_weights) const;

  // The chain rule: these add one group's terms, by its own parameters, to the free parameters'.
  void add_gradient(const Calibration& at, Index group, const Vector& own, Vector& total) const;
  void add_quadratic(const Calibration& at, Index group, const Matrix& own, Matrix& total) const;
  void add_information(const Calibration& at, Index group, const Evaluation& own,
                       Matrix& total) const;

 private:
  // An own parameter depends on at most three free ones.
  struct Term {
    int free = kFixed;
    double derivative = 0;
  };
  using Row = std::array<Term, 3>;

  void number_item(Index item, const Sharing& sharing);
  void number_parameters(Index item, Index group, const Flags& used);
  void number_graded(const Item& item, Index group, Index lowest, Index highest, const Flags& used);
  void number_partial_credit(const Item& item, Index group, Index lowest, const Flags& used);
  std::vector<Row> jacobian(const Calibration& at, Index group) const;

  const Design& design_;
  bool linked_;
  int size_ = 0;
  Eigen::MatrixXi index_;
  Calibration constant_;           // What each entry has besides its free parameter.
  Eigen::MatrixXi lowest_;         // Items by groups.
  std::vector<int> common_slope_;  // Per group.
};

}  // namespace difkit
