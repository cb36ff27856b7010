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

Link link_of(const Design& design, const Calibration& calibration, Index group) {
  return {calibration(design.mean_row(), group), std::exp(calibration(design.log_sd_row(), group))};
}

Vector own_parameters(const Design& design, const Calibration& calibration, Index group) {
  const Link link = link_of(design, calibration, group);
  Vector own = calibration.col(group).head(design.mean_row());
  for (const Item& item : design.items) to_own_scale(item, link.mean, link.sd, &own[item.offset]);
  return own;
}

void apply_link(const Design& design, Link link, double* column) {
  for (const Item& item : design.items) {
    to_common_scale(item, link.mean, link.sd, column + item.offset);
  }
  column[design.mean_row()] = link.mean + link.sd * column[design.mean_row()];
  column[design.log_sd_row()] += std::log(link.sd);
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
    const double slope = separate(item.offset, 0);
    reference_slopes += std::abs(slope);
    focal_slopes += std::abs(separate(item.offset, group));
    for (Index k = 1; k < item.categories; ++k) {
      const double difference = separate(item.offset + k, group) - separate(item.offset + k, 0);
      shift += std::copysign(1.0, slope) * difference;
      leverage += item.steps(k) * std::abs(slope);
    }
  }
  return {std::clamp(shift / leverage, -4.0, 4.0),
          std::clamp(focal_slopes / reference_slopes, 0.3, 3.0)};
}

}  // namespace difkit
