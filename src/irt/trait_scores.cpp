#include "irt/trait_scores.h"

#include <algorithm>
#include <cmath>

#include "irt/respondent.h"
#include "irt/stratum.h"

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
  const auto score_slice = [&](Span slice) {
    Vector chances(grid.nodes.size());
    Respondent person(design, sample, grid, tables.density, columns);
    vectorised([&] {
      for (Index p = slice.first; p < slice.end(); ++p) {
        if (design.covariates == 0) {
          summarise(p, chances, posterior(tables, sample, p, 1, chances.data()).window, common);
        } else {
          const Window window = person.load(p, 1).window;
          summarise(p, person.chances(), window, link_of(design, person.column()));
        }
      }
    });
  };
  const auto score_nested_slice = [&](Span slice) {
    Stratum stratum(design, sample, grid, tables.density, columns, false);
    for (const std::vector<Index>& patterns : stratum.split(slice)) {
      stratum.load(patterns);
      for (Index k = 0; k < static_cast<Index>(patterns.size()); ++k) {
        const Window window = stratum.visit(k, 1).window;
        summarise(patterns[k], stratum.chances(), window, link_of(design, stratum.column()));
      }
    }
  };
  executor.for_each((sample.size() + kSlice - 1) / kSlice, [&](std::size_t task) {
    const Index first = static_cast<Index>(task) * kSlice;
    const Span slice{first, std::min(kSlice, sample.size() - first)};
    design.subscales.empty() ? score_slice(slice) : score_nested_slice(slice);
  });
  return scores;
}

Vector test_information(const Design& design, const Calibration& calibration, Index group,
                        const Vector& theta) {
  Vector padded = Vector::Zero(round_up(theta.size(), kLanes));
  padded.head(theta.size()) = theta;
  return trait_information(design, calibration.col(group), padded).head(theta.size());
}

}  // namespace difkit
