#include "irt/trait_scores.h"

#include <algorithm>
#include <cmath>

#include "irt/posterior.h"

namespace difkit {

TraitScores trait_scores(const Study& study, const Calibration& calibration, Index group,
                         Executor& executor) {
  constexpr Index kSlice = 2048;
  const Sample& sample = study.samples[group];
  const Grid& grid = study.grids[group];
  const Tables tables(study.design, sample, grid, own_parameters(study.design, calibration, group));
  const Link link = link_of(study.design, calibration, group);
  const Vector squares = grid.nodes.cwiseAbs2();
  TraitScores scores{Vector(sample.size()), Vector(sample.size())};
  executor.for_each((sample.size() + kSlice - 1) / kSlice, [&](std::size_t slice) {
    const Index first = static_cast<Index>(slice) * kSlice;
    Vector chances(grid.nodes.size());
    vectorised([&] {
      for (Index p = first; p < std::min(first + kSlice, sample.size()); ++p) {
        const Window window = posterior(tables, sample, p, 1, chances.data()).window;
        const double mean = dot(chances.data(), grid.nodes.data(), window);
        const double variance = dot(chances.data(), squares.data(), window) - mean * mean;
        scores.mean[p] = link.mean + link.sd * mean;
        scores.sd[p] = link.sd * std::sqrt(std::max(variance, 0.0));
      }
    });
  });
  return scores;
}

Vector test_information(const Design& design, const Calibration& calibration, Index group,
                        const Vector& theta) {
  Vector padded = Vector::Zero(round_up(theta.size(), kLanes));
  padded.head(theta.size()) = theta;
  Vector sum = Vector::Zero(padded.size());
  for (Index j = 0; j < design.item_count(); ++j) {
    if (!design.modelled[group][j]) continue;
    const Item& item = design.items[j];
    sum += ItemTable(item, &calibration(item.offset, group), padded).information();
  }
  return sum.head(theta.size());
}

}  // namespace difkit
