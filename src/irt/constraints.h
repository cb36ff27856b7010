#pragma once

#include <array>
#include <vector>

#include "irt/likelihood.h"

namespace difkit {

// The map from free parameters to a Calibration. Anchors share their parameters between groups, and
// link the groups' scales. With no anchors, each group stands alone on its own scale.
class Constraints {
 public:
  static constexpr int kFixed = -1;

  // The design must outlive the constraints.
  Constraints(const Design& design, const ItemSet& anchors);

  Index size() const { return size_; }
  bool linked() const { return linked_; }

  // Shaped as a Calibration: each entry's free parameter, or kFixed.
  const Eigen::MatrixXi& index() const { return index_; }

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

  void number_item(Index item, bool anchor);
  std::vector<Row> jacobian(const Calibration& at, Index group) const;

  const Design& design_;
  bool linked_;
  int size_ = 0;
  Eigen::MatrixXi index_;
  std::vector<int> common_slope_;  // Per group.
};

}  // namespace difkit
