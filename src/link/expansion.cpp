#include "link/expansion.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "irt/covariance.h"
#include "irt/fit.h"
#include "link/weak_priors.h"

namespace difkit {
namespace {

// The gradient at the centre mends what a search leaves, and with covariates or subscales its steps
// cost most.
NewtonSettings loosened(NewtonSettings settings, const Design& design) {
  if (!design.subscales.empty()) settings = {0.01, settings.max_iterations, false};
  if (design.covariates > 0) settings.tolerance = 0.2;
  return settings;
}

Design with_joint_answers(Design design) {
  const Flags joint = design.used.rowwise().any();
  for (Index g = 0; g < design.group_count(); ++g) {
    for (Index j = 0; j < design.item_count(); ++j) {
      const Span answers = design.items[j].answers;
      if (design.modelled[g][j]) answers.of(design.used.col(g)) = answers.of(joint.col(0));
    }
  }
  return design;
}

// Subscales leave a skewed density's shape to a long, curved ridge, which a quadratic follows only
// so far. Further out, draws would get the share that screens positive wrong.
void limit_shapes(const Design& design, const ParameterMap& map, Matrix& information) {
  constexpr double kShapeSd = 0.15;
  for (Index g = 0; g < design.group_count(); ++g) {
    for (Index k = 0; k < design.shape_rows.size; ++k) {
      const int free = map.index()(design.shape_rows[k], g);
      information(free, free) += 1 / (kShapeSd * kShapeSd);
    }
  }
}

}  // namespace

Expansion::Expansion(Study study, const std::vector<Index>& order, NewtonSettings settings,
                     Executor& executor)
    : design(with_joint_answers(study.design)),
      executor_(executor),
      study_{design, {}, {}, study.strata} {
  settings = loosened(settings, design);
  working = fit_model(study, Sharing::all(study.design), settings, executor).calibration;
  Sharing apart = Sharing::none(design);
  apart.fixed = working;
  study_.samples = std::move(study.samples);
  const Calibration at = find_centre(study.design, apart, order, settings);
  for (const Grid& grid : study_.grids) nodes = std::max(nodes, grid.nodes.size());

  apart.covariates_linked = true;
  apart.effects_scaled = design.covariates > 0;
  const Model model(study_, apart, executor);
  map_.emplace(design, apart);
  point = map().gather(at, study_.group_weights());
  std::vector<GroupTerms> groups = model.group_terms(at, Derivatives::kInformation);
  if (groups.empty()) throw std::runtime_error("The likelihood is not finite.");
  Evaluation terms = model.combine(groups);
  Spacers(study.design, map())(point, terms);
  gradient = std::move(terms.gradient);
  information = std::move(terms.information);
  if (!design.subscales.empty()) limit_shapes(design, map(), information);
  if (weighted()) weighted_terms_ = std::move(groups);

  for (Index column = 1; column < design.columns(); ++column) {
    const Vector pooled = column < design.group_count()
                              ? pooled_with_reference(at, column)
                              : pooled_over_groups(at, study_.group_weights());
    contrasts[column] = list_contrasts(design, map(), column, order, pooled);
  }
}

// Every link is held here. With covariates, so is the stretch that can stand in for one: to mend a
// misfit such as a curve in the trait's mean, it would be drawn far from where the posterior lies.
Calibration Expansion::find_centre(const Design& observed, const Sharing& apart,
                                   const std::vector<Index>& order,
                                   const NewtonSettings& settings) {
  const ParameterMap map(design, apart);
  contrasts.resize(design.columns());
  std::vector<Ties> ties;
  for (Index column = 1; column < design.columns(); ++column) {
    const Vector pooled = column < design.group_count()
                              ? Vector(working.col(0))
                              : pooled_over_groups(working, study_.group_weights());
    contrasts[column] = list_contrasts(design, map, column, order, pooled);
    ties.emplace_back(contrasts[column]);
  }
  const Spacers spacers(observed, map);
  const double people = study_.group_weights().sum();
  const Prior prior = [&](const Vector& free, Evaluation& at) {
    for (const Ties& each : ties) each(free, at);
    spacers(free, at);
    if (design.covariates == 0) return;
    for (const std::vector<Contrast>& own : contrasts) hold_stretch(own, people, free, at);
  };
  const Vector start = map.gather(working, study_.group_weights());
  const Optimum mode = find_mode(study_, apart, start, prior, settings, executor_);
  converged = mode.converged && !mode.information.damped();
  return map.expand(mode.estimate);
}

Matrix Expansion::covariance_along(const MatrixView& directions) const {
  return posterior_covariance(study_, map(), weighted_terms_, directions, executor_);
}

// By the two groups' precision. The link is linear in the true slopes, so the focal group's are
// first freed of what is wrong with the working scale.
Vector Expansion::pooled_with_reference(const Calibration& at, Index group) const {
  std::vector<double> ratios;
  for (const Contrast& contrast : contrasts[group]) {
    const auto slopes = at.row(design.items[contrast.item].slope_row());
    ratios.push_back((std::abs(slopes[group]) + 1e-3) / (std::abs(slopes[0]) + 1e-3));
  }
  std::sort(ratios.begin(), ratios.end());
  const double ratio = std::sqrt(ratios[(ratios.size() - 1) / 2] * ratios[ratios.size() / 2]);
  Vector pooled = at.col(0);
  for (const Contrast& contrast : contrasts[group]) {
    const Span rows = design.items[contrast.item].rows;
    const auto precision = [&](Index free) { return std::abs(information(free, free)) + 1e-9; };
    const double focal = precision(contrast.focal[0]);
    Vector own = rows.of(at.col(group));
    own[0] /= std::clamp(ratio, 0.3, 3.0);
    rows.of(pooled) += focal / (focal + precision(contrast.reference[0])) * (own - rows.of(pooled));
  }
  return pooled;
}

Vector Expansion::pooled_over_groups(const Calibration& at, const Vector& weights) const {
  Vector pooled = Vector::Zero(design.rows);
  for (Index j = 0; j < design.item_count(); ++j) {
    const Span rows = design.items[j].rows;
    double total = 0;
    for (Index g = 0; g < design.group_count(); ++g) {
      if (!design.modelled[g][j]) continue;
      total += weights[g];
      rows.of(pooled) += weights[g] / total * (rows.of(at.col(g)) - rows.of(pooled));
    }
  }
  return pooled;
}

}  // namespace difkit
