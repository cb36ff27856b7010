#pragma once

#include <optional>
#include <vector>

#include "irt/model.h"
#include "link/contrast.h"

namespace difkit {

// The log-likelihood of a study in which no item is shared, to second order.
//
// Separate fits run away in a small group, and have no estimate for an answer that a group never
// gave. So the expansion is around a fit in which a weak prior holds each item's versions together.
// The gradient there is not zero: it undoes that prior.
//
// The parameters are on a working scale, that of the fit in which all items are shared. The link's
// posterior is about the correction to that scale.
class Expansion {
 public:
  // `order` is that of the contrasts. The weights must be scaled so that `weight_unit` is 1.
  Expansion(Study study, const std::vector<Index>& order, NewtonSettings settings,
            Executor& executor);
  Expansion(const Expansion&) = delete;
  Expansion& operator=(const Expansion&) = delete;

  const Design design;  // An answer counts as used in every group if any gave it.

  // The groups' links are fixed at the working ones, but the covariates' are free.
  const ParameterMap& map() const { return *map_; }

  // Under sampling weights: as posterior_covariance().
  bool weighted() const { return study_.weighted(); }
  Matrix covariance_along(const MatrixView& directions) const;

  Calibration working;
  std::vector<std::vector<Contrast>> contrasts;  // Per column. The reference has none.
  Vector point;                                  // Of the free parameters.
  Vector gradient;
  Matrix information;
  Index nodes = 0;  // That the finest of the groups' grids has.
  bool converged = false;

 private:
  Calibration find_centre(const Design& observed, const Sharing& apart,
                          const std::vector<Index>& order, const NewtonSettings& settings);
  Vector pooled_with_reference(const Calibration& at, Index group) const;
  Vector pooled_over_groups(const Calibration& at, const Vector& weights) const;

  Executor& executor_;
  Study study_;
  std::optional<ParameterMap> map_;
  std::vector<GroupTerms> weighted_terms_;
};

}  // namespace difkit
