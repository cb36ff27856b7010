#pragma once

#include <functional>

#include "irt/constraints.h"
#include "numeric/gaussian.h"

namespace difkit {

// Runs work(first, last) over batches of draws, so that a batch can share its working memory.
void in_batches(Index draws, const std::function<void(Index, Index)>& work, Executor& executor);

// Fills each column of `out` with a Calibration, drawn from the normal approximation to a fit.
// `link`, if given, takes each draw of separate fits to one scale.
void draw_calibrations(const Design& design, const Constraints& constraints, const Gaussian& fit,
                       const std::function<Calibration(const Calibration&)>& link,
                       Eigen::Map<Matrix> out, Executor& executor);

}  // namespace difkit
