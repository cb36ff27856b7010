#pragma once

#include <optional>
#include <vector>

#include "irt/model.h"
#include "link/contrast.h"

namespace difkit {

// The log-likelihood of two groups that share no parameter, to second order.
//
// Separate fits run away in a small group, and have no estimate for an answer that a group never
// gave. So the expansion is around a fit in which a weak prior holds each item's two versions
// together. The gradient there is not zero: it undoes that prior.
//
// The focal group's parameters are on a working scale, that of the fit in which all items are
// shared. The link's posterior is about the correction to that scale.
class Expansion {
 public:
  // `order` is that of the contrasts. The weights must be scaled so that `weight_unit` is 1.
  Expansion(Study study, const std::vector<Index>& order, const NewtonSettings& settings,
            Executor& executor);
  Expansion(const Expansion&) = delete;
  Expansion& operator=(const Expansion&) = delete;

  const Design design;  // An answer counts as used in both groups if either gave it.
  const Constraints& constraints() const { return *constraints_; }

  Link working;
  std::vector<Contrast> contrasts;
  Vector point;  // Of the free parameters.
  Vector gradient;
  Matrix information;
  Matrix score_variance;  // Empty without sampling weights.
  Index nodes = 0;        // That the finer of the two groups' grids has.
  bool converged = false;

 private:
  Vector pooled_items() const;

  std::optional<Constraints> constraints_;
};

}  // namespace difkit
