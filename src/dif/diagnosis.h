#pragma once

#include "dif/comparison.h"

namespace difkit {

// The gap in the chance of reaching a total of `least`, reference's items less the focal group's,
// among the focal group's cases and among its non-cases. `people` counts them by total, in a column
// each. Their trait levels are inferred from those totals alone, so it does not matter how many of
// each were recruited.
//
// There is a value for each total. Their mean over the people is the gap, and their spread is its
// sampling variance, given the items' parameters.
Measure gaps_by_diagnosis(Index least, const Matrix& people);

}  // namespace difkit
