#pragma once

#include <vector>

#include "irt/constraints.h"

namespace difkit {

// Past these bounds a quadratic penalty sets in, so that an estimate which runs away comes to rest
// where it can be found and named. Within them, items and links are not penalised at all.
constexpr double kSlopeBound = 8;  // On the group's own scale.
constexpr double kMeanBound = 8;
constexpr double kLogSdBound = 2.3;

// The data of all groups, and how they are integrated.
struct Study {
  const Design& design;
  std::vector<Sample> samples;
  std::vector<Grid> grids;

  bool weighted() const { return !samples[0].squared_weight.empty(); }
  Vector group_weights() const;
};

// The penalised log-likelihood of a study under one set of constraints.
class Model {
 public:
  Model(const Study& study, const Sharing& sharing, Executor& executor)
      : study_(study), constraints_(study.design, sharing), executor_(executor) {}

  const Constraints& constraints() const { return constraints_; }

  // Are the parameters in the likelihood's domain?
  bool admits(const Calibration& at) const;

  // Each group's penalised terms, by its own parameters. Empty outside the domain.
  std::vector<GroupTerms> group_terms(const Calibration& at, Derivatives derivatives) const;

  // Their sum, by the free parameters.
  Evaluation combine(const Calibration& at, const std::vector<GroupTerms>& groups) const;
  Matrix score_variance(const Calibration& at, const std::vector<GroupTerms>& groups) const;

  Evaluation operator()(const Vector& free, Derivatives derivatives) const;

  // What the penalties take from the log-likelihood.
  double penalty(const Calibration& at) const;

 private:
  void penalise_link(const Calibration& at, Index group, Evaluation& total) const;

  const Study& study_;
  Constraints constraints_;
  Executor& executor_;
};

}  // namespace difkit
