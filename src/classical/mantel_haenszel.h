#pragma once

#include "classical/matching.h"

namespace difkit::classical {

// A number that the table cannot give is not finite.
struct MantelHaenszel {
  double statistic;  // Chi-square on one degree of freedom.
  double excess;     // The reference group's summed item score, less what is expected without DIF.
  double log_odds_ratio;  // Of a higher answer, reference against focal.
  double standard_error;
};

// With more than two categories: Mantel's test, and Liu and Agresti's cumulative odds ratio.
// Under a sampling design both variances are linearised, and there is no continuity correction.
MantelHaenszel mantel_haenszel(const MatchedTable& table);

}  // namespace difkit::classical
