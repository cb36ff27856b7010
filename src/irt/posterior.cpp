#include "irt/posterior.h"

namespace difkit {

Tables::Tables(const Design& design, const Sample& sample, const Grid& grid,
               const Vector& parameters)
    : density(grid, design.shape_rows.of(parameters)),
      log_baseline(density.log_weights()),
      log_ratio(grid.nodes.size(), sample.cell_count()) {
  const auto log_probability = [&](Index j, Index category) -> Vector {
    if (category == design.items[j].categories()) return Vector::Zero(grid.nodes.size());
    return items[j].probability().col(category).array().log();
  };
  items.reserve(design.items.size());
  Index c = 0;
  for (Index j = 0; j < design.item_count(); ++j) {
    items.emplace_back(*design.items[j].model, design.items[j].rows.of(parameters), grid.nodes);
    const Vector usual = log_probability(j, sample.baseline[j]);
    log_baseline += usual;
    for (; c < sample.cell_count() && sample.cells[c].item == j; ++c) {
      log_ratio.col(c) = log_probability(j, sample.cells[c].category) - usual;
    }
  }
}

}  // namespace difkit
