#pragma once

#include "dif/comparison.h"

// Measures of the focal group's total, in points above the lowest.

namespace difkit {

// For each total, the one with the same percentile rank if the items worked as in the reference.
Measure equivalent_totals();

// The share of the total's variance that the trait explains, and then for each total from one point
// up the share of people who reach it.
Measure own_totals();

}  // namespace difkit
