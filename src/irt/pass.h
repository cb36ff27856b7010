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
  // The sandwich's filling, which comes with the information under weights. The first is from
  // whatever is sampled on its own, and the second has a row for each of the sample's clusters.
  Matrix score_variance;
  Matrix cluster_scores;
};

// Without covariates, everyone shares the items' tables and a pattern touches few of their columns.
GroupTerms sparse_pass(const Design& design, const Sample& sample, const Grid& grid,
                       const Matrix& columns, Derivatives derivatives, Executor& executor);

// With covariates, each pattern has tables of its own.
GroupTerms dense_pass(const Design& design, const Sample& sample, const Grid& grid,
                      const Matrix& columns, Derivatives derivatives, Executor& executor);

// With subscales, each has an integral of its own within that over the trait.
GroupTerms nested_pass(const Design& design, const Sample& sample, const Grid& grid,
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

// People's weighted scores, summed as the sandwich needs them.
class ScoreSums {
 public:
  ScoreSums() = default;

  // `scores` has a column per pattern of the slice: its score times the root of its weight.
  ScoreSums(const Sample& sample, Span slice, Matrix scores);

  void operator+=(const ScoreSums& other);
  void move_into(GroupTerms& terms);

 private:
  void add_to_clusters(Span slice, const Matrix& scores);
  void settle();

  const Sample* sample_ = nullptr;
  Matrix variance_;
  Matrix by_cluster_;

  // A slice has few of many clusters, so its scores wait for the total to take them.
  Span slice_;
  Matrix waiting_;
};

// Sums by the entries of group_columns(). A person's features are 1 and then their covariates.
struct FeatureSums {
  double log_likelihood = 0;
  Vector node_counts;
  Matrix gradient;     // Rows by features.
  Matrix information;  // In the pass's own arrangement, and without the density's curvature.
  ScoreSums scores;

  void operator+=(const FeatureSums& other);

  // `square` is the information by the entries, or is empty.
  GroupTerms into_terms(const Design& design, const Density& density, Matrix square);
};

}  // namespace difkit
