#pragma once

#include "classical/matching.h"
#include "numeric/executor.h"

namespace difkit::classical {

// Likelihood-ratio tests among cumulative logit models of an item: on the matching score, then
// with the group, then with their product. A number that the table cannot give is not finite.
// Under a sampling design the tests are Rao and Scott's, and the standard error is linearised.
struct Logistic {
  survey::ChiSquare uniform, nonuniform, both;
  double log_odds_ratio;  // Of a higher answer, reference against focal, without the product.
  double standard_error;
  double r_squared_gain;  // Nagelkerke's, from the first model to the last.
};

Logistic logistic(const MatchedTable& table, Executor& executor);

}  // namespace difkit::classical
