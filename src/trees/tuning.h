#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "numeric/executor.h"
#include "trees/grow.h"

namespace difkit::trees {

// A model that is grown on some rows and judged on others. Training rows may repeat.
struct Trial {
  Rows train;
  Rows test;
  Settings settings;
};

// Grows the trial's one tree, and gives its accuracy under each of the limits, none of which may be
// looser than the trial's own.
std::vector<double> accuracy_by_limits(const TrainingData& data, const Trial& trial,
                                       const std::vector<Limits>& grid, Executor& executor);

// Grows the trial's forest, and gives the test rows' probabilities as it reaches each of the
// ascending sizes, one size after another. No tree is kept.
std::vector<double> predictions_by_size(const TrainingData& data, const Trial& trial,
                                        const std::vector<int>& sizes, std::uint64_t seed,
                                        Executor& executor);

}  // namespace difkit::trees
