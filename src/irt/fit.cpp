#include "irt/fit.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <utility>

#include "irt/start.h"

namespace difkit {
namespace {

constexpr int kGridRounds = 4;

// Gives each group the nodes that `at` needs. Returns whether any had too few.
bool refine_grids(Study& study, const Calibration& at) {
  const Design& design = study.design;
  bool refined = false;
  for (Index g = 0; g < design.group_count(); ++g) {
    const Index needed = nodes_needed(design, own_parameters(design, at, g));
    if (needed <= study.grids[g].nodes.size()) continue;
    study.grids[g] = Grid(needed, design.shape_terms);
    refined = true;
  }
  return refined;
}

Vector linked_start(const Study& study, const Constraints& constraints, const ItemSet& anchors,
                    const Calibration& separate) {
  Calibration start = separate;
  for (Index g = 1; constraints.linked() && g < start.cols(); ++g) {
    apply_link(study.design, rough_link(study.design, separate, anchors, g), g, start);
  }
  return constraints.gather(start, study.group_weights());
}

// The first information only steers the search, so in a large sample a part of it will do.
std::optional<Cholesky> rough_information(const Study& study, const ItemSet& anchors,
                                          const Vector& start, Executor& executor) {
  const Index enough = std::max<Index>(2000, 20 * study.design.mean_row());
  const auto large = [&](const Sample& sample) { return sample.size() >= 2 * enough; };
  if (std::none_of(study.samples.begin(), study.samples.end(), large)) return std::nullopt;
  Study part{study.design, {}, study.grids};
  for (const Sample& sample : study.samples) {
    part.samples.push_back(thin(sample, std::max<Index>(sample.size() / enough, 1)));
  }
  const Evaluation at = Model(part, anchors, executor)(start, Derivatives::kInformation);
  if (!std::isfinite(at.value)) return std::nullopt;
  return Cholesky(at.information, &executor);
}

}  // namespace

Fit fit_model(Study& study, const ItemSet& anchors, const NewtonSettings& settings,
              Executor& executor) {
  const Model model(study, anchors, executor);
  const Constraints& constraints = model.constraints();
  Fit fit;
  fit.start = separate_start(study.design, study.samples, executor);
  fit.estimate = linked_start(study, constraints, anchors, fit.start);
  study.grids.assign(study.samples.size(), Grid(0, 0));
  refine_grids(study, constraints.expand(fit.estimate));

  // The sandwich needs the last evaluation of the information, which the optimiser does not keep.
  Matrix score_variance;
  executor.expect(20);
  const Objective objective = [&](const Vector& free, Derivatives derivatives) {
    const Calibration at = constraints.expand(free);
    const std::vector<GroupTerms> groups = model.group_terms(at, derivatives);
    if (study.weighted() && derivatives == Derivatives::kInformation && !groups.empty()) {
      score_variance = model.score_variance(at, groups);
    }
    executor.advance();
    return model.combine(at, groups);
  };

  Optimum optimum;
  for (int round = 1; round <= kGridRounds; ++round) {
    optimum =
        maximise(objective, fit.estimate, rough_information(study, anchors, fit.estimate, executor),
                 settings, executor);
    if (!std::isfinite(optimum.value)) throw std::runtime_error("The likelihood is not finite.");
    fit.estimate = optimum.estimate;
    fit.calibration = constraints.expand(fit.estimate);
    fit.iterations += optimum.iterations;
    if (!optimum.converged || round == kGridRounds || !refine_grids(study, fit.calibration)) break;
  }

  fit.penalty = model.penalty(fit.calibration);
  fit.log_likelihood = optimum.value + fit.penalty;
  fit.converged = optimum.converged;
  fit.singular = optimum.information.damped();
  fit.covariance = optimum.information.inverse(&executor);
  if (score_variance.size() > 0) {
    fit.naive_covariance = fit.covariance;
    fit.covariance = sandwich(fit.naive_covariance, score_variance, executor);
  }
  return fit;
}

}  // namespace difkit
