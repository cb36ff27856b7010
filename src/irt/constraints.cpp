#include "irt/constraints.h"

#include <algorithm>

namespace difkit {

Constraints::Constraints(const Design& design, const ItemSet& anchors)
    : design_(design),
      linked_(std::find(anchors.begin(), anchors.end(), true) != anchors.end()),
      index_(Eigen::MatrixXi::Constant(design.rows(), design.group_count(), kFixed)) {
  for (Index g = 0; design.common_slope && g < design.group_count(); ++g) {
    common_slope_.push_back(linked_ && g > 0 ? 0 : size_++);
  }
  for (Index j = 0; j < design.item_count(); ++j) number_item(j, anchors[j]);
  for (Index g = 0; g < design.group_count(); ++g) {
    const Index end = linked_ && g > 0 ? design.rows() : design.mean_row();
    for (Index row = design.shape_row(); row < end; ++row) index_(row, g) = size_++;
  }
}

void Constraints::number_item(Index item, bool anchor) {
  const Index offset = design_.items[item].offset;
  Index owner = -1;  // The first group that has the item.
  for (Index g = 0; g < design_.group_count(); ++g) {
    if (!design_.modelled[g][item]) continue;
    if (design_.common_slope) index_(offset, g) = common_slope_[g];
    for (Index k = design_.first_tested(); k < design_.items[item].categories; ++k) {
      index_(offset + k, g) = anchor && owner >= 0 ? index_(offset + k, owner) : size_++;
    }
    if (owner < 0) owner = g;
  }
}

Calibration Constraints::expand(const Vector& free) const {
  Calibration calibration = Calibration::Zero(index_.rows(), index_.cols());
  for (Index g = 0; g < index_.cols(); ++g) {
    // An item that is not modelled is flat, with intercepts that are in order.
    for (const Item& item : design_.items) {
      for (Index k = 2; k < item.categories; ++k) {
        calibration(item.offset + k, g) = 1 - static_cast<double>(k);
      }
    }
  }
  for (Index i = 0; i < index_.size(); ++i) {
    if (index_(i) != kFixed) calibration(i) = free[index_(i)];
  }
  return calibration;
}

Vector Constraints::gather(const Calibration& calibration, const Vector& group_weights) const {
  Vector sums = Vector::Zero(size_);
  Vector weights = Vector::Zero(size_);
  for (Index i = 0; i < index_.size(); ++i) {
    if (index_(i) == kFixed) continue;
    const double weight = group_weights[i / index_.rows()];
    sums[index_(i)] += weight * calibration(i);
    weights[index_(i)] += weight;
  }
  return sums.cwiseQuotient(weights);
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
