#pragma once

#include <functional>
#include <vector>

#include "irt/design.h"

namespace difkit {

// Runs work(first, last) over batches of draws, so that a batch can share its working memory.
void in_batches(Index draws, const std::function<void(Index, Index)>& work, Executor& executor);

// A normal draw can leave the domain when an estimate is near its edge, or very uncertain.
void return_to_domain(const Design& design, Calibration& drawn);

// For each column of a Calibration, a column for each of draw(0) to draw(count - 1).
std::vector<Matrix> draw_calibrations(const Design& design, Index count,
                                      const std::function<Calibration(Index)>& draw,
                                      Executor& executor);

}  // namespace difkit
