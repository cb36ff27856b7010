#pragma once

#include <vector>

#include "irt/model.h"

namespace difkit {

// Some ways in which an item differs, in the model in which nothing of it is shared.
struct Differences {
  std::vector<Index> column;  // Of the Calibration: whose difference each is.
  Vector estimate;
  Matrix naive;     // Their covariance by the information,
  Matrix sandwich;  // and under sampling weights.
};

struct ItemTest {
  double likelihood_ratio = 0;  // Twice the gain from letting the item differ between groups.
  bool converged = false;
  Differences groups;  // Under sampling weights only.
  Differences covariates;
};

// For each of `items`, compares the model in which all groups share it with that in which none do.
// In both, every covariate may move the item. The fitted model is often one of the two.
std::vector<ItemTest> test_items(const Study& study, const Sharing& sharing,
                                 const Calibration& fitted, const std::vector<Index>& items,
                                 int max_iterations, Executor& executor);

}  // namespace difkit
