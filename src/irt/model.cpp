#include "irt/model.h"

#include <cmath>

namespace difkit {
namespace {

constexpr double kShapeRidge = 4;

// Takes strength / 2 * (the distance of x past +-bound)^2 from the terms. Returns its curvature.
double penalise(double x, double bound, double strength, Index row, Evaluation& terms) {
  if (std::abs(x) < bound) return 0;
  const double excess = x - std::copysign(bound, x);
  terms.value -= strength * excess * excess / 2;
  terms.gradient[row] -= strength * excess;
  if (terms.information.size() > 0) terms.information(row, row) += strength;
  return strength;
}

// Penalties count in units of a person's weight, and enter the sandwich as data would.
void penalise_group(const Design& design, const Vector& own, double unit, GroupTerms& terms) {
  const auto apply = [&](Index row, double bound, double strength) {
    const double curvature = penalise(own[row], bound, strength * unit, row, terms);
    if (terms.score_variance.size() > 0) terms.score_variance(row, row) += curvature * unit;
  };
  for (const Item& item : design.items) apply(item.offset, kSlopeBound, 1);
  for (Index row = design.shape_row(); row < design.mean_row(); ++row) apply(row, 0, kShapeRidge);
}

}  // namespace

Vector Study::group_weights() const {
  return Vector::NullaryExpr(design.group_count(),
                             [&](Index g) { return samples[g].total_weight; });
}

bool Model::admits(const Calibration& at) const {
  for (Index g = 0; g < at.cols(); ++g) {
    for (const Item& item : study_.design.items) {
      if (!in_order(item, &at(item.offset, g))) return false;
    }
  }
  return at.allFinite();
}

std::vector<GroupTerms> Model::group_terms(const Calibration& at, Derivatives derivatives) const {
  if (!admits(at)) return {};
  const Design& design = study_.design;
  std::vector<GroupTerms> groups;
  for (Index g = 0; g < design.group_count(); ++g) {
    const Vector own = own_parameters(design, at, g);
    const Sample& sample = study_.samples[g];
    groups.push_back(log_likelihood(design, sample, study_.grids[g], own, derivatives, executor_));
    penalise_group(design, own, sample.weight_unit, groups.back());
  }
  return groups;
}

void Model::penalise_link(const Calibration& at, Index group, Evaluation& total) const {
  const auto apply = [&](Index row, double bound) {
    const int free = constraints_.index()(row, group);
    if (free == Constraints::kFixed) return;
    penalise(at(row, group), bound, study_.samples[group].weight_unit, free, total);
  };
  apply(study_.design.mean_row(), kMeanBound);
  apply(study_.design.log_sd_row(), kLogSdBound);
}

Evaluation Model::combine(const Calibration& at, const std::vector<GroupTerms>& groups) const {
  if (groups.empty()) return {-HUGE_VAL, {}, {}};
  const Index size = constraints_.size();
  const bool informed = groups[0].information.size() > 0;
  Evaluation total{0, Vector::Zero(size), Matrix::Zero(informed ? size : 0, informed ? size : 0)};
  for (Index g = 0; g < at.cols(); ++g) {
    total.value += groups[g].value;
    constraints_.add_gradient(at, g, groups[g].gradient, total.gradient);
    if (informed) constraints_.add_information(at, g, groups[g], total.information);
    penalise_link(at, g, total);
  }
  if (!total.gradient.allFinite() || !total.information.allFinite()) total.value = -HUGE_VAL;
  return total;
}

Matrix Model::score_variance(const Calibration& at, const std::vector<GroupTerms>& groups) const {
  Matrix total = Matrix::Zero(constraints_.size(), constraints_.size());
  for (Index g = 0; g < at.cols(); ++g) {
    constraints_.add_quadratic(at, g, groups[g].score_variance, total);
  }
  return total;
}

Evaluation Model::operator()(const Vector& free, Derivatives derivatives) const {
  const Calibration at = constraints_.expand(free);
  return combine(at, group_terms(at, derivatives));
}

double Model::penalty(const Calibration& at) const {
  const Design& design = study_.design;
  std::vector<GroupTerms> groups(design.group_count());
  for (Index g = 0; g < design.group_count(); ++g) {
    groups[g].gradient.setZero(design.mean_row());
    penalise_group(design, own_parameters(design, at, g), study_.samples[g].weight_unit, groups[g]);
  }
  return -combine(at, groups).value;
}

}  // namespace difkit
