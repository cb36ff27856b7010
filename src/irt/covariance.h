#pragma once

#include <vector>

#include "irt/model.h"

// The covariance of the gradient along some directions of the free parameters, under sampling
// weights or clusters. With the columns of the inverse information for directions, it is the
// sandwich.

namespace difkit {

// With clusters it is all from sampling them, as a jackknife's is, and leaves the penalties out.
Matrix design_covariance(const Study& study, const ParameterMap& map,
                         const std::vector<GroupTerms>& groups, const MatrixView& directions,
                         Executor& executor);

// The penalties count as priors here, whatever the design.
Matrix posterior_covariance(const Study& study, const ParameterMap& map,
                            const std::vector<GroupTerms>& groups, const MatrixView& directions,
                            Executor& executor);

}  // namespace difkit
