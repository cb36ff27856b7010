#include "irt/common_scale.h"

namespace difkit {

std::vector<CommonScale::Places> CommonScale::all_places(const Layout& layout) {
  std::vector<Places> places;
  places.reserve(layout.items.size());
  for (const Item& item : layout.items) {
    places.push_back({&item, item.slope_row(), {1, item.rows.size - 1}});
  }
  return places;
}

template <typename At>
void CommonScale::carry(const At& at, Index size) const {
  for (const auto& [item, first, others] : places_) {
    const double slope = column_[item->slope_row()];
    at(first) *= link_.sd;
    at(size - 1) += slope * at(first);
    for (Index u = 0; u < others.size; ++u) {
      const double steps = item->model->steps(others[u]);
      at(size - 2) += steps * slope * at(first + 1 + u);
      at(first) += steps * link_.mean * at(first + 1 + u);
    }
  }
}

void CommonScale::carry_gradient(Eigen::Ref<Vector> gradient) const {
  carry([&](Index place) -> double& { return gradient[place]; }, gradient.size());
}

void CommonScale::carry_columns(Eigen::Ref<Matrix> table) const {
  carry([&](Index place) { return table.col(place); }, table.cols());
}

void CommonScale::carry_variance(Eigen::Ref<Matrix> variance) const {
  carry_columns(variance);
  carry([&](Index place) { return variance.row(place); }, variance.rows());
}

// The map's own curvature counts too, weighted by the gradient.
void CommonScale::carry_information(Eigen::Ref<Matrix> information,
                                    const VectorView& gradient) const {
  carry_variance(information);
  const Index mean = information.rows() - 2;
  const Index log_sd = information.rows() - 1;
  for (const auto& [item, first, others] : places_) {
    information(log_sd, log_sd) -= gradient[first] * link_.sd * column_[item->slope_row()];
    information(log_sd, first) -= gradient[first] * link_.sd;
    for (Index u = 0; u < others.size; ++u) {
      information(mean, first) -= gradient[first + 1 + u] * item->model->steps(others[u]);
    }
    information(first, log_sd) = information(log_sd, first);
    information(first, mean) = information(mean, first);
  }
}

}  // namespace difkit
