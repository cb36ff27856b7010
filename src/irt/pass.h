#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "irt/density.h"
#include "irt/sample.h"
#include "numeric/newton.h"

// The sums over one group's people.

namespace difkit {

// The marginal log-likelihood and its derivatives, by the entries of group_columns().
struct GroupTerms : Evaluation {
  Matrix score_variance;  // The middle of the sandwich: with the information, under weights.
};

// Without covariates, everyone shares the items' tables and a pattern touches few of their columns.
GroupTerms sparse_pass(const Design& design, const Sample& sample, const Grid& grid,
                       const Matrix& columns, Derivatives derivatives, Executor& executor);

// With covariates, each pattern has tables of its own.
GroupTerms dense_pass(const Design& design, const Sample& sample, const Grid& grid,
                      const Matrix& columns, Derivatives derivatives, Executor& executor);

// Adds up sum(slice) over slices of a fixed length, in order, so threads never change a result.
// `doubles` is the size of one slice's sums, of which only so many are held at once.
template <typename Sum>
auto sum_over_slices(Index patterns, Index length, Index doubles, Executor& executor,
                     const Sum& sum) {
  using Sums = decltype(sum(Span()));
  constexpr Index kDoublesPerWave = 1 << 21;
  const Index slices = (patterns + length - 1) / length;
  const Index wave = std::max<Index>(executor.threads(), kDoublesPerWave / (doubles + 1));
  std::optional<Sums> total;
  for (Index done = 0; done < slices; done += wave) {
    std::vector<Sums> parts(std::min(wave, slices - done));
    executor.for_each(parts.size(), [&](std::size_t i) {
      const Index first = (done + static_cast<Index>(i)) * length;
      parts[i] = sum({first, std::min(length, patterns - first)});
    });
    for (Sums& part : parts) {
      if (total) {
        *total += part;
      } else {
        total = std::move(part);
      }
    }
  }
  return std::move(total).value();
}

// The sum over a slice of the squares of people's weighted scores. `scores` has a column per
// pattern, which holds its score times the root of its weight.
Matrix score_variance(const Sample& sample, Span slice, Eigen::Ref<Matrix> scores);

}  // namespace difkit
