#include "irt/parameter_map.h"

#include <algorithm>
#include <cmath>

namespace difkit {

Sharing Sharing::all(const Design& design) {
  return {Eigen::MatrixXi::Zero(design.item_count(), design.group_count()),
          Flags::Constant(design.item_count(), design.covariates, false),
          true,
          true,
          {}};
}

Sharing Sharing::none(const Design& design) {
  const auto group = [](Index, Index g) { return static_cast<int>(g); };
  return {Eigen::MatrixXi::NullaryExpr(design.item_count(), design.group_count(), group),
          Flags::Constant(design.item_count(), design.covariates, true),
          false,
          false,
          {}};
}

ParameterMap::ParameterMap(const Design& design, const Sharing& sharing)
    : design_(design),
      index_(Eigen::MatrixXi::Constant(design.rows, design.columns(), kFixed)),
      factor_(Calibration::Ones(design.rows, design.columns())),
      constant_(Calibration::Zero(design.rows, design.columns())),
      lowest_(Eigen::MatrixXi::Zero(design.item_count(), design.group_count())) {
  for (Index g = 0; design.common_slope && g < design.group_count(); ++g) {
    common_slope_.push_back(sharing.groups_linked && g > 0 ? 0 : size_++);
  }
  const bool one_scale = sharing.groups_linked || sharing.fixed.size() > 0;
  for (Index j = 0; j < design.item_count(); ++j) {
    number_item(j, sharing);
    const Span guessing = design.items[j].guessing_rows();
    for (Index k = 0; k < guessing.size; ++k) number_common(j, guessing[k], one_scale);
  }
  for (Index s = 0; s < design.subscale_count(); ++s) number_specific(s, one_scale);
  number_trait(sharing);
  for (Index c = 0; c < design.covariates; ++c) {
    for (Index j = 0; j < design.item_count(); ++j) {
      if (sharing.moved(j, c)) number_effects(j, design.covariate_columns()[c]);
    }
  }
  if (!sharing.effects_scaled) return;
  scaled_effects_ = design.covariate_columns().of(sharing.fixed.row(design.mean_row));
  first_effect_scale_ = size_;
  size_ += static_cast<int>(design.group_count()) - 1;
}

void ParameterMap::number_item(Index item, const Sharing& sharing) {
  const Item& own = design_.items[item];
  for (Index g = 0; g < design_.group_count(); ++g) {
    if (!design_.modelled[g][item]) {
      // It is flat, with intercepts that are in order.
      for (Index k = 2; k < own.categories(); ++k) {
        constant_(own.rows[k], g) = 1 - static_cast<double>(k);
      }
      continue;
    }
    Index owner = g;
    std::vector<bool> used(own.categories());
    for (Index h = 0; h < design_.group_count(); ++h) {
      if (!design_.modelled[h][item] || sharing.label(item, h) != sharing.label(item, g)) continue;
      owner = std::min(owner, h);
      for (Index k = 0; k < own.categories(); ++k) used[k] = used[k] || design_.used_by(own, h)[k];
    }
    if (owner == g) number_version(item, g, used);
    own.rows.of(index_.col(g)) = own.rows.of(index_.col(owner));
    own.rows.of(constant_.col(g)) = own.rows.of(constant_.col(owner));
    lowest_(item, g) = lowest_(item, owner);
  }
}

void ParameterMap::number_version(Index item, Index group, const std::vector<bool>& used) {
  const Item& own = design_.items[item];
  lowest_(item, group) =
      static_cast<int>(std::find(used.begin(), used.end() - 1, true) - used.begin());
  if (design_.common_slope) {
    index_(own.slope_row(), group) = common_slope_[group];
  } else if (std::count(used.begin(), used.end(), true) > 1) {
    index_(own.slope_row(), group) = size_++;
  }
  Index row = own.intercept_rows().first;
  for (const Slot& slot : own.model->intercept_slots(used)) {
    if (slot.kind == Slot::kFree) ++size_;
    if (slot.kind != Slot::kFixed) index_(row, group) = size_ - 1;
    constant_(row++, group) = slot.constant;
  }
}

// Groups on one scale guess alike, and have the same specific slopes: few people tell either from
// the item's other parameters, even in one group.
void ParameterMap::number_common(Index item, Index row, bool common) {
  int last = kFixed;
  for (Index g = 0; g < design_.group_count(); ++g) {
    if (!design_.modelled[g][item]) continue;
    last = index_(row, g) = common && last != kFixed ? last : size_++;
  }
}

// The answers to a pair tell only the product of its two slopes, so they have one size. In the 1PL,
// so have those of any subscale.
void ParameterMap::number_specific(Index subscale, bool common) {
  const std::vector<Index>& items = design_.subscales[subscale];
  if (items.size() > 2 && !design_.common_slope) {
    for (const Index j : items) number_common(j, design_.items[j].specific_row(), common);
    return;
  }
  int last = kFixed;
  for (Index g = 0; g < design_.group_count(); ++g) {
    if (!common) last = kFixed;
    for (const Index j : items) {
      if (!design_.modelled[g][j]) continue;
      const Index row = design_.items[j].specific_row();
      last = index_(row, g) = last != kFixed ? last : size_++;
      factor_(row, g) = std::copysign(1.0, design_.loadings(j, 1));
    }
  }
}

// In the 1PL a covariate's effect on the SD is its effect on the slope, which needs no link.
void ParameterMap::number_trait(const Sharing& sharing) {
  for (Index column = 0; column < design_.columns(); ++column) {
    const bool is_group = column < design_.group_count();
    const bool linked = is_group ? sharing.groups_linked && column > 0 : sharing.covariates_linked;
    for (Index k = 0; is_group && k < design_.shape_rows.size; ++k) {
      index_(design_.shape_rows[k], column) = size_++;
    }
    for (const Index row : {design_.mean_row, design_.log_sd_row}) {
      if (linked || (!is_group && design_.common_slope && row == design_.log_sd_row)) {
        index_(row, column) = size_++;
      } else if (sharing.fixed.size() > 0) {
        constant_(row, column) = sharing.fixed(row, column);
      }
    }
  }
}

void ParameterMap::number_effects(Index item, Index column) {
  const Item& own = design_.items[item];
  const auto intercepts = own.intercept_rows().rows_of(index_).leftCols(design_.group_count());
  if ((intercepts.array() == kFixed).all()) return;
  if (!design_.common_slope) index_(own.slope_row(), column) = size_++;
  own.intercept_rows().of(index_.col(column)).setConstant(size_++);
  for (Index k = 1; k < own.categories(); ++k) factor_(own.rows[k], column) = own.model->steps(k);
}

Calibration ParameterMap::expand(const Vector& free) const {
  Calibration calibration = constant_;
  for (Index i = 0; i < index_.size(); ++i) {
    if (index_(i) != kFixed) calibration(i) += factor_(i) * free[index_(i)];
  }
  return calibration;
}

Vector ParameterMap::gather(const Calibration& calibration, const Vector& group_weights) const {
  constexpr double kLastResort = 1e-9;
  Calibration values = calibration.cwiseQuotient(factor_);
  Matrix weights = Matrix::Ones(index_.rows(), index_.cols());
  for (Index g = 0; g < design_.group_count(); ++g) {
    weights.col(g) *= group_weights[g];
    for (Index j = 0; j < design_.item_count(); ++j) {
      const Item& item = design_.items[j];
      if (item.model->sums_thresholds() && lowest_(j, g) > 0) {
        item.intercept_rows().of(values.col(g)).array() -= calibration(item.rows[lowest_(j, g)], g);
      }
      // A group that left an answer unused may have endless intercepts.
      if (!design_.used_by(item, g).all()) item.rows.of(weights.col(g)) *= kLastResort;
    }
  }
  Vector sums = Vector::Zero(size_);
  Vector totals = Vector::Zero(size_);
  for (Index i = 0; i < index_.size(); ++i) {
    if (index_(i) == kFixed) continue;
    sums[index_(i)] += weights(i) * values(i);
    totals[index_(i)] += weights(i);
  }
  return (totals.array() > 0).select(sums.cwiseQuotient(totals), 0);
}

std::vector<ParameterMap::Dependence> ParameterMap::jacobian(Index group) const {
  std::vector<Dependence> entries;
  entries.reserve(design_.rows * (1 + design_.covariates));
  Index entry = 0;
  for (Index c = -1; c < design_.covariates; ++c) {
    const Index column = c < 0 ? group : design_.covariate_columns()[c];
    for (Index row = 0; row < design_.rows; ++row, ++entry) {
      if (index_(row, column) == kFixed) continue;
      entries.push_back({entry, index_(row, column), factor_(row, column)});
    }
  }
  for (Index c = 0; group > 0 && c < scaled_effects_.size(); ++c) {
    entries.push_back(
        {(1 + c) * design_.rows + design_.mean_row, effect_scale(group), scaled_effects_[c]});
  }
  return entries;
}

void ParameterMap::add(Index group, const Evaluation& terms, Evaluation& total) const {
  const std::vector<Dependence> entries = jacobian(group);
  total.value += terms.value;
  for (const Dependence& right : entries) {
    total.gradient[right.free] += right.derivative * terms.gradient[right.entry];
    if (total.information.size() == 0) continue;
    for (const Dependence& left : entries) {
      total.information(left.free, right.free) +=
          left.derivative * right.derivative * terms.information(left.entry, right.entry);
    }
  }
}

Matrix ParameterMap::movements(Index group, const MatrixView& directions) const {
  const std::vector<Dependence> entries = jacobian(group);
  Matrix result = Matrix::Zero(design_.rows * (1 + design_.covariates), directions.cols());
  for (Index k = 0; k < directions.cols(); ++k) {
    for (const Dependence& each : entries) {
      result(each.entry, k) = each.derivative * directions(each.free, k);
    }
  }
  return result;
}

}  // namespace difkit
