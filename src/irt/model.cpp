#include "irt/model.h"

#include <cmath>

namespace difkit {

Vector Study::group_weights() const {
  return Vector::NullaryExpr(design.group_count(),
                             [&](Index g) { return samples[g].total_weight; });
}

// A covariate moves all of an item's intercepts together, so it keeps their order.
bool Model::admits(const Calibration& at) const {
  for (Index g = 0; g < study_.design.group_count(); ++g) {
    for (const Item& item : study_.design.items) {
      if (!item.model->in_order(&at(item.slope_row(), g))) return false;
    }
  }
  return at.allFinite();
}

std::vector<GroupTerms> Model::group_terms(const Calibration& at, Derivatives derivatives) const {
  if (!admits(at)) return {};
  const Design& design = study_.design;
  const auto pass = !design.subscales.empty() ? nested_pass
                    : design.covariates > 0   ? dense_pass
                                              : sparse_pass;
  std::vector<GroupTerms> groups;
  for (Index g = 0; g < design.group_count(); ++g) {
    const Matrix columns = group_columns(design, at, g);
    const Sample& sample = study_.samples[g];
    groups.push_back(pass(design, sample, study_.grids[g], columns, derivatives, executor_));
    penalise(design, map_, g, columns, sample.weight_unit, groups.back());
  }
  return groups;
}

Evaluation Model::combine(const std::vector<GroupTerms>& groups) const {
  if (groups.empty()) return {-HUGE_VAL, {}, {}};
  const Index informed = groups[0].information.size() > 0 ? map_.size() : 0;
  Evaluation total{0, Vector::Zero(map_.size()), Matrix::Zero(informed, informed)};
  for (Index g = 0; g < study_.design.group_count(); ++g) map_.add(g, groups[g], total);
  if (!total.gradient.allFinite() || !total.information.allFinite()) total.value = -HUGE_VAL;
  return total;
}

Evaluation Model::operator()(const Vector& free, Derivatives derivatives) const {
  return combine(group_terms(map_.expand(free), derivatives));
}

double Model::penalty(const Calibration& at) const {
  GroupTerms terms;
  for (Index g = 0; g < study_.design.group_count(); ++g) {
    const Matrix columns = group_columns(study_.design, at, g);
    terms.gradient.setZero(columns.size());
    penalise(study_.design, map_, g, columns, study_.samples[g].weight_unit, terms);
  }
  return -terms.value;
}

}  // namespace difkit
