#include "irt/trait_scores.h"

#include <algorithm>
#include <cmath>

#include "irt/respondent.h"

namespace difkit {

TraitScores trait_scores(const Study& study, const Calibration& calibration, Index group,
                         Executor& executor) {
  constexpr Index kSlice = 2048;
  const Design& design = study.design;
  const Sample& sample = study.samples[group];
  const Grid& grid = study.grids[group];
  const Matrix columns = group_columns(design, calibration, group);
  const Tables tables(design, sample, grid, own_parameters(design, columns.col(0)));
  const Link common = link_of(design, columns.col(0));
  const Vector squares = grid.nodes.cwiseAbs2();
  TraitScores scores{Vector(sample.size()), Vector(sample.size())};
  const auto summarise = [&](Index p, const Vector& chances, Window window, Link link) {
    const double mean = dot(chances.data(), grid.nodes.data(), window);
    const double variance = dot(chances.data(), squares.data(), window) - mean * mean;
    scores.mean[p] = link.mean + link.sd * mean;
    scores.sd[p] = link.sd * std::sqrt(std::max(variance, 0.0));
  };
  executor.for_each((sample.size() + kSlice - 1) / kSlice, [&](std::size_t slice) {
    const Index first = static_cast<Index>(slice) * kSlice;
    Vector chances(grid.nodes.size());
    Respondent person(design, sample, grid, tables.density, columns);
    vectorised([&] {
      for (Index p = first; p < std::min(first + kSlice, sample.size()); ++p) {
        if (design.covariates == 0) {
          summarise(p, chances, posterior(tables, sample, p, 1, chances.data()).window, common);
        } else {
          const Window window = person.load(p, 1).window;
          summarise(p, person.chances(), window, link_of(design, person.column()));
        }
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
    sum += ItemTable(*item.model, item.rows.of(calibration.col(group)), padded).information();
  }
  return sum.head(theta.size());
}

}  // namespace difkit
