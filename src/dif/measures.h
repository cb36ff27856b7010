#pragma once

#include "dif/comparison.h"

// What is reported about a focal group. Every difference is reference minus focal, and scores are
// in points above the lowest total.

namespace difkit {

// sDTF and uDTF.
Vector test_functioning(Comparison& comparison, bool over_focal_group);

// D at the given trait levels.
Vector difference_at(Comparison& comparison, const Vector& theta);

// The signed expected score difference of each item, then the unsigned, the standardised, and 1
// where the two curves cross within the central 95% of the focal group.
Vector item_effects(Comparison& comparison);

// For each total from one point up, the difference in the share that reaches it. Then the focal
// group's own shares.
Vector referral_gaps(Comparison& comparison);

// Who screens positive: those at the cut-off, and those above it or else below it.
struct Rule {
  double cutoff;
  bool higher;
};

// The trait level at which each group's expected total is the cut-off (+-infinity if it never is);
// D at those two levels; the referral, sensitivity and specificity gaps; and the focal group's
// share that screens positive.
Vector cutoff_terms(Comparison& comparison, Rule rule);

}  // namespace difkit
