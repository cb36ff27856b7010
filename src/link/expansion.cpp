#include "link/expansion.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "irt/fit.h"
#include "link/weak_priors.h"

namespace difkit {
namespace {

Design with_joint_answers(Design design) {
  for (const Index j : design.comparable_items()) {
    auto used = design.used.middleRows(design.items[j].offset, design.items[j].categories);
    used.col(0) = used.col(0) || used.col(1);
    used.col(1) = used.col(0);
  }
  return design;
}

}  // namespace

Expansion::Expansion(Study study, const std::vector<Index>& order, const NewtonSettings& settings,
                     Executor& executor)
    : design(with_joint_answers(study.design)) {
  const Fit shared = fit_model(study, Sharing::all(study.design), settings, executor);
  working = link_of(design, shared.calibration, 1);
  Sharing apart = Sharing::none(design);
  apart.fixed = {Link(), working};
  Study both{design, std::move(study.samples), {}};
  const Model model(both, apart, executor);
  constraints_.emplace(design, apart);

  contrasts = list_contrasts(design, constraints(), order, shared.calibration.col(0));
  const Ties ties(contrasts);
  const Spacers spacers(study.design, contrasts);
  const Prior prior = [&](const Vector& free, Evaluation& at) {
    ties(free, at);
    spacers(free, at);
  };
  const Vector start = constraints().gather(shared.calibration, both.group_weights());
  const Optimum mode = find_mode(both, apart, start, prior, settings, executor);
  converged = mode.converged && !mode.information.damped();
  point = mode.estimate;
  nodes = std::max(both.grids[0].nodes.size(), both.grids[1].nodes.size());

  const Calibration at = constraints().expand(point);
  const std::vector<GroupTerms> groups = model.group_terms(at, Derivatives::kInformation);
  if (groups.empty()) throw std::runtime_error("The likelihood is not finite.");
  Evaluation terms = model.combine(at, groups);
  spacers(point, terms);
  gradient = std::move(terms.gradient);
  information = std::move(terms.information);
  if (both.weighted()) score_variance = model.score_variance(at, groups);
  contrasts = list_contrasts(design, constraints(), order, pooled_items());
}

// Each item as the two groups have it together, by their precision. The link is linear in the true
// slopes, so the focal group's are first freed of what is wrong with the working scale.
Vector Expansion::pooled_items() const {
  const Calibration at = constraints().expand(point);
  std::vector<double> ratios;
  for (const Contrast& contrast : contrasts) {
    const auto slopes = at.row(contrast.shape.offset);
    ratios.push_back((std::abs(slopes[1]) + 1e-3) / (std::abs(slopes[0]) + 1e-3));
  }
  std::sort(ratios.begin(), ratios.end());
  const double ratio = std::sqrt(ratios[(ratios.size() - 1) / 2] * ratios[ratios.size() / 2]);
  Vector pooled = at.col(0);
  for (const Contrast& contrast : contrasts) {
    const auto [family, categories, offset] = contrast.shape;
    const auto precision = [&](Index free) { return std::abs(information(free, free)) + 1e-9; };
    const double focal = precision(contrast.focal[0]);
    Vector own = at.col(1).segment(offset, categories);
    own[0] /= std::clamp(ratio, 0.3, 3.0);
    pooled.segment(offset, categories) += focal / (focal + precision(contrast.reference[0])) *
                                          (own - pooled.segment(offset, categories));
  }
  return pooled;
}

}  // namespace difkit
