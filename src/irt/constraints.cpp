#include "irt/constraints.h"

#include <algorithm>
#include <cmath>

namespace difkit {

Sharing Sharing::all(const Design& design) {
  return {Eigen::MatrixXi::Zero(design.item_count(), design.group_count()), true, {}};
}

Sharing Sharing::none(const Design& design) {
  const auto group = [](Index, Index g) { return static_cast<int>(g); };
  return {
      Eigen::MatrixXi::NullaryExpr(design.item_count(), design.group_count(), group), false, {}};
}

Constraints::Constraints(const Design& design, const Sharing& sharing)
    : design_(design),
      linked_(sharing.linked),
      index_(Eigen::MatrixXi::Constant(design.rows(), design.group_count(), kFixed)),
      constant_(Calibration::Zero(design.rows(), design.group_count())),
      lowest_(Eigen::MatrixXi::Zero(design.item_count(), design.group_count())) {
  for (Index g = 0; design.common_slope && g < design.group_count(); ++g) {
    common_slope_.push_back(linked_ && g > 0 ? 0 : size_++);
  }
  for (Index j = 0; j < design.item_count(); ++j) number_item(j, sharing);
  for (Index g = 0; g < design.group_count(); ++g) {
    const Index end = linked_ && g > 0 ? design.rows() : design.mean_row();
    for (Index row = design.shape_row(); row < end; ++row) index_(row, g) = size_++;
    if (sharing.fixed.empty()) continue;
    constant_.col(g).tail(2) << sharing.fixed[g].mean, std::log(sharing.fixed[g].sd);
  }
}

void Constraints::number_item(Index item, const Sharing& sharing) {
  const Item& own = design_.items[item];
  const auto rows = [&](auto& table, Index g) {
    return table.block(own.offset, g, own.categories, 1);
  };
  for (Index g = 0; g < design_.group_count(); ++g) {
    if (!design_.modelled[g][item]) {
      // It is flat, with intercepts that are in order.
      for (Index k = 2; k < own.categories; ++k) {
        constant_(own.offset + k, g) = 1 - static_cast<double>(k);
      }
      continue;
    }
    Index owner = g;
    Flags used = design_.used_by(own, g);
    for (Index h = 0; h < design_.group_count(); ++h) {
      if (!design_.modelled[h][item] || sharing.label(item, h) != sharing.label(item, g)) continue;
      owner = std::min(owner, h);
      used = used || design_.used_by(own, h);
    }
    if (owner == g) number_parameters(item, g, used);
    rows(index_, g) = rows(index_, owner);
    rows(constant_, g) = rows(constant_, owner);
    lowest_(item, g) = lowest_(item, owner);
  }
}

void Constraints::number_parameters(Index item, Index group, const Flags& used) {
  const Item& own = design_.items[item];
  Index lowest = 0;
  Index highest = own.categories - 1;
  while (lowest < highest && !used(lowest)) ++lowest;
  while (lowest < highest && !used(highest)) --highest;
  lowest_(item, group) = static_cast<int>(lowest);
  if (design_.common_slope) {
    index_(own.offset, group) = common_slope_[group];
  } else if (lowest < highest) {
    index_(own.offset, group) = size_++;
  }
  if (own.family == Family::kGraded) {
    number_graded(own, group, lowest, highest, used);
  } else {
    number_partial_credit(own, group, lowest, used);
  }
}

// The intercepts on either side of an unused category are one parameter, all but touching.
void Constraints::number_graded(const Item& item, Index group, Index lowest, Index highest,
                                const Flags& used) {
  constexpr double kTouching = 1e-9;
  for (Index k = 1; k < item.categories; ++k) {
    const Index row = item.offset + k;
    if (k <= lowest || k > highest) {
      constant_(row, group) = (k <= lowest ? kEndless : -kEndless) - static_cast<double>(k);
    } else if (used(k - 1)) {
      index_(row, group) = size_++;
    } else {
      index_(row, group) = index_(row - 1, group);
      constant_(row, group) = constant_(row - 1, group) - kTouching;
    }
  }
}

// Category 0 has no intercept to lower, so if it is unused the others are raised.
void Constraints::number_partial_credit(const Item& item, Index group, Index lowest,
                                        const Flags& used) {
  for (Index k = 1; k < item.categories; ++k) {
    constant_(item.offset + k, group) = !used(k) ? -kEndless : lowest > 0 ? kEndless : 0;
    if (used(k) && k > lowest) index_(item.offset + k, group) = size_++;
  }
}

Calibration Constraints::expand(const Vector& free) const {
  Calibration calibration = constant_;
  for (Index i = 0; i < index_.size(); ++i) {
    if (index_(i) != kFixed) calibration(i) += free[index_(i)];
  }
  return calibration;
}

Vector Constraints::gather(const Calibration& calibration, const Vector& group_weights) const {
  constexpr double kLastResort = 1e-9;
  Calibration values = calibration;
  Matrix weights = group_weights.transpose().replicate(index_.rows(), 1);
  for (Index g = 0; g < index_.cols(); ++g) {
    for (Index j = 0; j < design_.item_count(); ++j) {
      const auto [family, categories, offset] = design_.items[j];
      if (family == Family::kPartialCredit && lowest_(j, g) > 0) {
        values.col(g).segment(offset + 1, categories - 1).array() -=
            calibration(offset + lowest_(j, g), g);
      }
      // A group that left an answer unused may have endless intercepts.
      if (design_.used_by(design_.items[j], g).all()) continue;
      weights.col(g).segment(offset, categories) *= kLastResort;
    }
  }
  Vector sums = Vector::Zero(size_);
  Vector totals = Vector::Zero(size_);
  for (Index i = 0; i < index_.size(); ++i) {
    if (index_(i) == kFixed) continue;
    sums[index_(i)] += weights(i) * values(i);
    totals[index_(i)] += weights(i);
  }
  return sums.cwiseQuotient(totals);
}

// The own slope is a * sd, and own intercept k is d[k] + steps(k) * a * mean.
std::vector<Constraints::Row> Constraints::jacobian(const Calibration& at, Index group) const {
  const Link link = link_of(design_, at, group);
  const auto free = index_.col(group);
  std::vector<Row> rows(design_.mean_row());
  for (const Item& item : design_.items) {
    const int slope = free[item.offset];
    if (slope == kFixed) continue;
    const double a = at(item.offset, group);
    rows[item.offset] = {{{slope, link.sd}, {free[design_.log_sd_row()], a * link.sd}, {}}};
    for (Index k = 1; k < item.categories; ++k) {
      rows[item.offset + k] = {{{free[item.offset + k], 1},
                                {slope, item.steps(k) * link.mean},
                                {free[design_.mean_row()], item.steps(k) * a}}};
    }
  }
  for (Index row = design_.shape_row(); row < design_.mean_row(); ++row) {
    rows[row][0] = {free[row], 1};
  }
  return rows;
}

void Constraints::add_gradient(const Calibration& at, Index group, const Vector& own,
                               Vector& total) const {
  const std::vector<Row> rows = jacobian(at, group);
  for (Index r = 0; r < own.size(); ++r) {
    for (const Term& term : rows[r]) {
      if (term.free != kFixed) total[term.free] += term.derivative * own[r];
    }
  }
}

void Constraints::add_quadratic(const Calibration& at, Index group, const Matrix& own,
                                Matrix& total) const {
  const std::vector<Row> rows = jacobian(at, group);
  for (Index c = 0; c < own.cols(); ++c) {
    for (const Term& right : rows[c]) {
      if (right.free == kFixed || right.derivative == 0) continue;
      for (Index r = 0; r < own.rows(); ++r) {
        const double entry = own(r, c) * right.derivative;
        for (const Term& left : rows[r]) {
          if (left.free != kFixed) total(left.free, right.free) += left.derivative * entry;
        }
      }
    }
  }
}

void Constraints::add_information(const Calibration& at, Index group, const Evaluation& own,
                                  Matrix& total) const {
  add_quadratic(at, group, own.information, total);
  const int mean = index_(design_.mean_row(), group);
  const int log_sd = index_(design_.log_sd_row(), group);
  if (mean == kFixed) return;
  // The map's own curvature, weighted by the gradient.
  const auto subtract = [&](int row, int column, double value) {
    total(row, column) -= value;
    if (row != column) total(column, row) -= value;
  };
  const double sd = link_of(design_, at, group).sd;
  for (const Item& item : design_.items) {
    const int slope = index_(item.offset, group);
    if (slope == kFixed) continue;
    subtract(slope, log_sd, own.gradient[item.offset] * sd);
    subtract(log_sd, log_sd, own.gradient[item.offset] * sd * at(item.offset, group));
    for (Index k = 1; k < item.categories; ++k) {
      subtract(slope, mean, own.gradient[item.offset + k] * item.steps(k));
    }
  }
}

}  // namespace difkit
