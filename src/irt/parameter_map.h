#pragma once

#include <vector>

#include "irt/design.h"
#include "numeric/newton.h"

namespace difkit {

// Which people have the same parameters for an item. Shared items link their scales.
struct Sharing {
  // Every item shared by everyone, or by no one.
  static Sharing all(const Design& design);
  static Sharing none(const Design& design);

  Eigen::MatrixXi label;  // Items by groups. Groups with equal labels share the item.
  Flags moved;            // Items by covariates: has the covariate an effect on the item?

  // Are the trait's means and SDs free? If not, they are as in `fixed`. If that is empty too, each
  // group is on a scale of its own.
  bool groups_linked;
  bool covariates_linked;
  Calibration fixed;

  // For derivatives alone: has each focal group a parameter, at 0, for the share by which the
  // covariates move its mean more than they do in `fixed`?
  bool effects_scaled = false;
};

// The linear map from free parameters to a Calibration.
class ParameterMap {
 public:
  static constexpr int kFixed = -1;

  // The design must outlive the map.
  ParameterMap(const Design& design, const Sharing& sharing);

  Index size() const { return size_; }

  // Shaped as a Calibration: each entry's free parameter, or kFixed. A covariate has one parameter
  // for all of an item's intercepts, and it is the first one's.
  const Eigen::MatrixXi& index() const { return index_; }

  // The lowest category that has a chance. Intercepts that are sums count from it.
  Index lowest(Index item, Index group) const { return lowest_(item, group); }

  // Is this entry a parameter of its own, and neither fixed nor tied to the one above it?
  bool is_free(Index row, Index column) const {
    return index_(row, column) != kFixed &&
           (row == 0 || index_(row, column) != index_(row - 1, column));
  }

  Calibration expand(const Vector& free) const;

  // The reverse. Entries that share a parameter are averaged, with a weight per group.
  Vector gather(const Calibration& calibration, const Vector& group_weights) const;

  // The chain rule. It adds terms by the entries of group_columns() to those by free parameters.
  void add(Index group, const Evaluation& terms, Evaluation& total) const;

  // How the entries of group_columns() move along each direction of the free parameters.
  Matrix movements(Index group, const MatrixView& directions) const;

  // A focal group's parameter under `effects_scaled`.
  int effect_scale(Index group) const { return first_effect_scale_ + static_cast<int>(group) - 1; }

 private:
  // A non-zero entry of the map's Jacobian.
  struct Dependence {
    Index entry;
    Index free;
    double derivative;
  };

  void number_item(Index item, const Sharing& sharing);
  void number_version(Index item, Index group, const std::vector<bool>& used);
  void number_common(Index item, Index row, bool common);
  void number_specific(Index subscale, bool common);
  void number_trait(const Sharing& sharing);
  void number_effects(Index item, Index column);
  std::vector<Dependence> jacobian(Index group) const;

  const Design& design_;
  int size_ = 0;
  int first_effect_scale_ = kFixed;
  Vector scaled_effects_;
  Eigen::MatrixXi index_;
  Calibration factor_;             // What each entry has of its free parameter,
  Calibration constant_;           // and what it has besides.
  Eigen::MatrixXi lowest_;         // Items by groups.
  std::vector<int> common_slope_;  // Per group.
};

}  // namespace difkit
