#include "irt/fit.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <utility>

#include "irt/covariance.h"
#include "irt/start.h"

namespace difkit {
namespace {

constexpr int kGridRounds = 4;

// Gives each group the nodes that `at` needs. Returns whether any had too few.
bool refine_grids(Study& study, const Calibration& at) {
  const Design& design = study.design;
  bool refined = false;
  for (Index g = 0; g < design.group_count(); ++g) {
    // One SD of the covariates may widen a person's trait by this much.
    Vector widest = at.col(g);
    widest[design.log_sd_row] +=
        design.covariate_columns().of(at.row(design.log_sd_row)).norm() / 2;
    const Index needed = nodes_needed(design, own_parameters(design, widest));
    const bool too_few = needed > study.grids[g].nodes.size();
    if (too_few) study.grids[g] = Grid(needed, design.shape_rows.size);
    refined = refine_specific(design, widest, study.grids[g]) || too_few || refined;
  }
  return refined;
}

Vector linked_start(const Study& study, const ParameterMap& map, const Sharing& sharing,
                    const Calibration& separate) {
  const Design& design = study.design;
  Calibration start = separate;
  for (Index g = 1; sharing.groups_linked && g < design.group_count(); ++g) {
    ItemSet anchors(design.items.size());
    for (Index j = 0; j < design.item_count(); ++j) {
      anchors[j] = sharing.label(j, g) == sharing.label(j, 0);
    }
    apply_link(design, rough_link(design, separate, anchors, g), &start(0, g));
  }
  return map.gather(start, study.group_weights());
}

class Search {
 public:
  Search(Study& study, const Sharing& sharing, const Prior& prior, Executor& executor)
      : study_(study),
        sharing_(sharing),
        prior_(prior),
        executor_(executor),
        model_(study, sharing, executor) {}

  const Model& model() const { return model_; }

  // Under weights: the terms at the last evaluation of the information.
  const std::vector<GroupTerms>& last_terms() const { return last_terms_; }

  Optimum run(const Vector& start, NewtonSettings settings) {
    // In a dense pass over a short test, the information costs little more than the gradient.
    if (study_.design.covariates > 0 && study_.design.subscales.empty()) {
      settings.steps_per_information =
          std::min(settings.steps_per_information, 1 + static_cast<int>(study_.design.rows / 30));
    }
    const ParameterMap& map = model_.map();
    study_.grids.assign(study_.samples.size(), Grid(0, 0));
    refine_grids(study_, map.expand(start));
    executor_.expect(20);
    const Objective objective = [&](const Vector& free, Derivatives derivatives) {
      return evaluate(free, derivatives);
    };
    Optimum optimum;
    optimum.estimate = start;
    for (int round = 1; round <= kGridRounds; ++round) {
      const int before = optimum.iterations;
      optimum = maximise(objective, optimum.estimate, rough_information(optimum.estimate), settings,
                         executor_);
      optimum.iterations += before;
      if (!std::isfinite(optimum.value)) throw std::runtime_error("The likelihood is not finite.");
      if (!optimum.converged || round == kGridRounds) break;
      if (!refine_grids(study_, map.expand(optimum.estimate))) break;
    }
    return optimum;
  }

 private:
  Evaluation with_prior(const Vector& free, Evaluation at) const {
    if (prior_ && std::isfinite(at.value)) prior_(free, at);
    return at;
  }

  Evaluation evaluate(const Vector& free, Derivatives derivatives) {
    std::vector<GroupTerms> groups = model_.group_terms(model_.map().expand(free), derivatives);
    Evaluation total = model_.combine(groups);
    if (study_.weighted() && total.information.size() > 0) last_terms_ = std::move(groups);
    executor_.advance();
    return with_prior(free, std::move(total));
  }

  // The first information only steers the search, so in a large sample a part of it will do.
  std::optional<Cholesky> rough_information(const Vector& start) const {
    const Index enough = std::max<Index>(2000, 20 * study_.design.own_rows.size);
    const auto large = [&](const Sample& sample) { return sample.size() >= 2 * enough; };
    if (std::none_of(study_.samples.begin(), study_.samples.end(), large)) return std::nullopt;
    Study part{study_.design, {}, study_.grids, {}};
    for (const Sample& sample : study_.samples) {
      part.samples.push_back(thin(sample, std::max<Index>(sample.size() / enough, 1)));
    }
    const Model thinned(part, sharing_, executor_);
    const Evaluation at = with_prior(start, thinned(start, Derivatives::kInformation));
    if (!std::isfinite(at.value)) return std::nullopt;
    return Cholesky(at.information, &executor_);
  }

  Study& study_;
  const Sharing& sharing_;
  const Prior& prior_;
  Executor& executor_;
  Model model_;
  std::vector<GroupTerms> last_terms_;
};

// The covariates' effects start at 0. The long first steps from there could throw a density's shape
// to a lower maximum, so they are taken with the shapes held.
Vector with_first_effects(Study& study, const Sharing& sharing, const ParameterMap& map,
                          const Vector& start, int max_iterations, Executor& executor) {
  const Design& design = study.design;
  if (design.covariates == 0 || design.shape_rows.size == 0) return start;
  const double people = study.group_weights().sum();
  const Prior hold = [&](const Vector& free, Evaluation& at) {
    for (Index g = 0; g < design.group_count(); ++g) {
      for (Index k = 0; k < design.shape_rows.size; ++k) {
        const int place = map.index()(design.shape_rows[k], g);
        at.value -= people * free[place] * free[place] / 2;
        at.gradient[place] -= people * free[place];
        if (at.information.size() > 0) at.information(place, place) += people;
      }
    }
  };
  return find_mode(study, sharing, start, hold, {2, max_iterations, false}, executor).estimate;
}

}  // namespace

Optimum find_mode(Study& study, const Sharing& sharing, const Vector& start, const Prior& prior,
                  const NewtonSettings& settings, Executor& executor) {
  return Search(study, sharing, prior, executor).run(start, settings);
}

Fit fit_model(Study& study, const Sharing& sharing, const NewtonSettings& settings,
              Executor& executor, const Calibration& near) {
  const Prior flat;
  Search search(study, sharing, flat, executor);
  const ParameterMap& map = search.model().map();
  Fit fit;
  fit.start = separate_start(study.design, study.samples, executor);
  const Vector start =
      near.size() > 0
          ? map.gather(near, study.group_weights())
          : with_first_effects(study, sharing, map, linked_start(study, map, sharing, fit.start),
                               settings.max_iterations, executor);
  const Optimum optimum = search.run(start, settings);
  fit.estimate = optimum.estimate;
  fit.calibration = map.expand(fit.estimate);
  fit.iterations = optimum.iterations;
  fit.penalty = search.model().penalty(fit.calibration);
  fit.log_likelihood = optimum.value + fit.penalty;
  fit.converged = optimum.converged;
  fit.singular = optimum.information.damped();
  fit.covariance = optimum.information.inverse(&executor);
  if (!search.last_terms().empty()) {
    fit.naive_covariance = fit.covariance;
    fit.covariance =
        design_covariance(study, map, search.last_terms(), fit.naive_covariance, executor);
  }
  return fit;
}

}  // namespace difkit
