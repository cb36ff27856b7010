#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "dimension/polychoric.h"
#include "numeric/executor.h"
#include "survey/totals.h"

namespace difkit::dimension {

// An item in one group, by the two or more categories that the group uses.
struct Margin {
  std::vector<int> codes;
  std::vector<double> people;
  Thresholds thresholds;
};

// Square matrices over the items.
struct Correlations {
  explicit Correlations(std::size_t items);

  std::vector<double> values;     // Zero where `people` is.
  std::vector<double> people;     // Who answered both items; zero if they yield no estimate.
  std::vector<double> precision;  // One over the variance.
  std::vector<int> filled;        // Was an empty cell filled?
};

// `codes` has a column per item. `counts` is empty, or gives the people in each row.
Correlations correlate(const std::uint8_t* codes, std::size_t rows,
                       const std::vector<double>& counts, const std::vector<Margin>& items,
                       Executor& executor);

// The same with weights. `people` is then each pair's effective number: the size of the simple
// random sample that would give the covariance of its answers as precisely.
Correlations correlate(const std::uint8_t* codes, const survey::Sampling& sampling,
                       const std::vector<Margin>& items, Executor& executor);

// The eigenvalues, descending, after each item's answers are shuffled among `people` people: all
// those of one replication, then the next. `pair_people` is from `correlate()`.
// `design_df` is 0 without clusters or strata.
std::vector<double> chance_eigenvalues(const std::vector<Margin>& items, double people,
                                       const std::vector<double>& pair_people,
                                       std::size_t design_df, std::size_t replications,
                                       std::uint64_t seed, Executor& executor);

}  // namespace difkit::dimension
