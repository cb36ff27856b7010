#pragma once

#include "irt/density.h"
#include "irt/sample.h"
#include "numeric/newton.h"

namespace difkit {

// The marginal log-likelihood of one group and its derivatives, by the group's own parameters.
struct GroupTerms : Evaluation {
  Matrix score_variance;  // The middle of the sandwich: with the information, under weights.
};

GroupTerms log_likelihood(const Design& design, const Sample& sample, const Grid& grid,
                          const Vector& parameters, Derivatives derivatives, Executor& executor);

}  // namespace difkit
