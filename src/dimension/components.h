#pragma once

#include <cstddef>
#include <vector>

#include "numeric/executor.h"

namespace difkit::dimension {

// The eigenvalues of a correlation matrix, descending.
std::vector<double> eigenvalues(const std::vector<double>& correlations, std::size_t items);

// Velicer's average squared partial correlation after removing 1 to items - 1 principal
// components. A matrix that is not positive definite is first smoothed until it is.
std::vector<double> average_partials(const std::vector<double>& correlations, std::size_t items,
                                     Executor& executor);

}  // namespace difkit::dimension
