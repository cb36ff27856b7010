#pragma once

#include <vector>

#include "irt/model.h"

namespace difkit {

struct ItemTest {
  double likelihood_ratio = 0;  // Twice the gain from letting the item differ between groups.
  bool converged = false;
  // Under sampling weights: two covariances of the differences that are tested.
  Matrix naive;
  Matrix sandwich;
};

// For each of `items`, compares the model in which all groups share it with that in which none do.
// The fitted model is usually one of the two, so that one refit is enough.
std::vector<ItemTest> test_items(const Study& study, const Sharing& sharing,
                                 const Calibration& fitted, const std::vector<Index>& items,
                                 int max_iterations, Executor& executor);

}  // namespace difkit
