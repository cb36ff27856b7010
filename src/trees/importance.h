#pragma once

#include <vector>

#include "numeric/executor.h"
#include "numeric/random.h"
#include "trees/training_data.h"
#include "trees/tree.h"

namespace difkit::trees {

// Each feature's share of the fall in impurity. All are 0 if there is none.
std::vector<double> impurity_shares(const Tree& tree, const TrainingData& data,
                                    Criterion criterion);

// For each feature, the rise in the Brier score of `rows` when it is shuffled among them.
std::vector<double> permutation_rises(const Tree& tree, const LabelledData& data, Rows rows,
                                      RandomStream& random, Executor& executor);

}  // namespace difkit::trees
