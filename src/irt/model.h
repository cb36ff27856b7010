#pragma once

#include <vector>

#include "irt/penalties.h"
#include "survey/totals.h"

namespace difkit {

// The data of all groups, and how they are integrated.
struct Study {
  const Design& design;
  std::vector<Sample> samples;
  std::vector<Grid> grids;
  survey::Strata strata;

  bool weighted() const { return !samples[0].squared_weight.empty(); }
  bool clustered() const { return strata.has_clusters(); }
  Vector group_weights() const;
};

// The penalised log-likelihood of a study, for one way of sharing the items.
class Model {
 public:
  Model(const Study& study, const Sharing& sharing, Executor& executor)
      : study_(study), map_(study.design, sharing), executor_(executor) {}

  const ParameterMap& map() const { return map_; }

  // Are the parameters in the likelihood's domain?
  bool admits(const Calibration& at) const;

  // Each group's penalised terms, which do not depend on the sharing. Empty outside the domain.
  std::vector<GroupTerms> group_terms(const Calibration& at, Derivatives derivatives) const;

  // Their sum, by the free parameters.
  Evaluation combine(const std::vector<GroupTerms>& groups) const;

  Evaluation operator()(const Vector& free, Derivatives derivatives) const;

  // What the penalties take from the log-likelihood.
  double penalty(const Calibration& at) const;

 private:
  const Study& study_;
  ParameterMap map_;
  Executor& executor_;
};

}  // namespace difkit
