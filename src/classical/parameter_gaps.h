#pragma once

#include "dif/lord.h"

namespace difkit::classical {

struct Gap {
  double estimate;
  double standard_error;
};

// One item in the reference group against the same item in a focal group, on the reference's
// scale. Standard errors are by the delta method, and take the link as known.
class ParameterGaps {
 public:
  // For a fit of two groups.
  ParameterGaps(const Estimates& fits, Index item, Link link);

  // The mean slope times the mean gap in difficulty.
  Gap log_odds_ratio() const;

  // Raju's areas between the curves of a binary item. They are infinite if one rises and one falls.
  Gap signed_area() const;
  Gap unsigned_area() const;

 private:
  Gap with_error(double estimate, const Vector& by_reference, const Vector& by_focal) const;
  bool opposed() const { return reference_[0] * focal_[0] < 0; }

  Linked both_;
  Vector reference_;
  Vector focal_;
};

}  // namespace difkit::classical
