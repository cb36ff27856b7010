#pragma once

#include "bridge/convert.h"
#include "dif/lord.h"

// Tests under a design. They are in the bridge for the sake of R's distribution functions.

namespace difkit::bridge {

// Lord's statistic, as a chi-square. The model and its estimates must outlive it.
ItemStatistic lord_statistic(const Estimates& fits, const Rcpp::List& separate);

}  // namespace difkit::bridge
