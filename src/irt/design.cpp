#include "irt/design.h"

#include <algorithm>
#include <cmath>

namespace difkit {

std::vector<Index> Design::comparable_items() const {
  std::vector<Index> result;
  for (Index j = 0; j < item_count(); ++j) {
    const auto has_item = [j](const ItemSet& items) { return items[j]; };
    if (std::all_of(modelled.begin(), modelled.end(), has_item)) result.push_back(j);
  }
  return result;
}

Link link_of(const Layout& layout, const VectorView& column) {
  return {column[layout.mean_row], std::exp(column[layout.log_sd_row])};
}

void to_own_scale(const Layout& layout, double* column) {
  const Link link = link_of(layout, Eigen::Map<const Vector>(column, layout.rows));
  for (const Item& item : layout.items) {
    item.model->rescale(link.mean, link.sd, &column[item.slope_row()]);
  }
}

Vector own_parameters(const Layout& layout, const VectorView& column) {
  Vector own = column;
  to_own_scale(layout, own.data());
  return layout.own_rows.of(own);
}

void apply_link(const Layout& layout, Link link, double* column) {
  for (const Item& item : layout.items) {
    item.model->rescale(-link.mean / link.sd, 1 / link.sd, &column[item.slope_row()]);
  }
  column[layout.mean_row] = link.mean + link.sd * column[layout.mean_row];
  column[layout.log_sd_row] += std::log(link.sd);
}

Matrix group_columns(const Design& design, const Calibration& calibration, Index group) {
  Matrix columns(design.rows, 1 + design.covariates);
  columns.col(0) = calibration.col(group);
  columns.rightCols(design.covariates) = design.covariate_columns().columns_of(calibration);
  return columns;
}

Link rough_link(const Design& design, const Calibration& separate, const ItemSet& anchors,
                Index group) {
  // The small constants pull toward no difference when the anchors say little.
  double reference_slopes = 0.1;
  double focal_slopes = 0.1;
  double shift = 0;
  double leverage = 0.1;
  for (Index j = 0; j < design.item_count(); ++j) {
    if (!anchors[j] || !design.modelled[0][j] || !design.modelled[group][j]) continue;
    const Item& item = design.items[j];
    const double slope = separate(item.slope_row(), 0);
    reference_slopes += std::abs(slope);
    focal_slopes += std::abs(separate(item.slope_row(), group));
    for (Index k = 1; k < item.categories(); ++k) {
      const double difference = separate(item.rows[k], group) - separate(item.rows[k], 0);
      shift += std::copysign(1.0, slope) * difference;
      leverage += item.model->steps(k) * std::abs(slope);
    }
  }
  return {std::clamp(shift / leverage, -4.0, 4.0),
          std::clamp(focal_slopes / reference_slopes, 0.3, 3.0)};
}

}  // namespace difkit
