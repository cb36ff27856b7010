#pragma once

#include "remedy/forms.h"

namespace difkit {

// A form's referral gap to first order: the sum of its items' differences near the cut-off, over
// the sum of their slopes there.
struct LinearGaps {
  LinearGaps(const FormProblem& problem, const Chances& reference, Executor& executor);

  static double mean_square(double products, double slope) {
    return products / (slope > 1e-6 ? slope * slope : 1e-12);
  }

  Matrix products;  // Of the items' differences: their mean over draws and groups.
  Vector slopes;    // As shares of the whole test's.
};

}  // namespace difkit
