#pragma once

#include <vector>

#include "irt/model.h"
#include "misfit/pooling.h"

namespace difkit {

// S-X2 in one group: each item's answers against the model's, at each total of the modelled
// categories, among the people who answered every modelled item.
struct SumScoreFit {
  std::vector<Pearson> items;
  double weight = 0;  // Of those people.
  double people = 0;  // Their number; under sampling weights, the effective one.
};

SumScoreFit sum_score_fit(const Study& study, const Calibration& calibration, Index group,
                          Executor& executor);

}  // namespace difkit
