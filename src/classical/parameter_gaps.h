#pragma once

#include "irt/estimates.h"

namespace difkit::classical {

struct Gap {
  double estimate;
  double standard_error;
};

// One item in the reference group against the same item in a focal group, on the reference's
// scale. Standard errors are by the delta method, and take the link as known.
class ParameterGaps {
 public:
  ParameterGaps(const Estimates& fits, Index item, Index focal, Link link);

  // The mean slope times the mean gap in difficulty.
  Gap log_odds_ratio() const;

  // Raju's areas between the curves of a binary item. They are infinite if one rises and one falls.
  Gap signed_area() const;
  Gap unsigned_area() const;

 private:
  Gap with_error(double estimate, const Vector& by_reference, const Vector& by_focal) const;
  bool opposed() const { return reference_.value[0] * focal_.value[0] < 0; }

  Estimates::Located reference_;
  Estimates::Located focal_;
};

}  // namespace difkit::classical
