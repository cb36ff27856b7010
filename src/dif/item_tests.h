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

// Refits the model once for each of `items`: an anchor is freed, and any other item is held equal.
std::vector<ItemTest> test_items(const Study& study, const ItemSet& anchors,
                                 const Calibration& fitted, const std::vector<Index>& items,
                                 int max_iterations, Executor& executor);

}  // namespace difkit
