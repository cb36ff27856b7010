#pragma once

#include <vector>

#include "irt/model.h"

namespace difkit {

// The sampling covariance of the gradient along some directions of the free parameters, under
// sampling weights. With the columns of the inverse information for directions, it is the sandwich.
Matrix design_covariance(const ParameterMap& map, const std::vector<GroupTerms>& groups,
                         const MatrixView& directions, Executor& executor);

}  // namespace difkit
