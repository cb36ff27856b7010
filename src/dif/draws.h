#pragma once

#include <functional>

#include "irt/constraints.h"
#include "numeric/gaussian.h"

namespace difkit {

// Runs work(first, last) over batches of draws, so that a batch can share its working memory.
void in_batches(Index draws, const std::function<void(Index, Index)>& work, Executor& executor);

// A normal draw can leave the domain when an estimate is near its edge, or very uncertain.
void return_to_domain(const Design& design, Calibration& drawn);

// Fills each column of `out` with a Calibration, drawn from the normal approximation to a fit.
void draw_calibrations(const Design& design, const Constraints& constraints, const Gaussian& fit,
                       Eigen::Map<Matrix> out, Executor& executor);

}  // namespace difkit
