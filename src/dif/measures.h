#pragma once

#include "dif/comparison.h"

// What is reported about a focal group. Every difference is reference minus focal, and scores are
// in points above the lowest total.

namespace difkit {

// sDTF and uDTF.
Vector test_functioning(Comparison& comparison, bool over_focal_group);

// D at the given trait levels.
Vector difference_at(Comparison& comparison, const Vector& theta);

// Per item: the signed, unsigned and standardised expected score difference, and 1 if the two
// curves cross within the central 95% of the focal group.
Vector item_effects(Comparison& comparison);

// For each cut-off from one point up: the difference in the share that screens positive.
Vector referral_gaps(Comparison& comparison);

// The trait level at which each group's expected total is the cut-off (+-infinity if it never is),
// D at those two levels, and then the referral, sensitivity and specificity gaps.
Vector cutoff_terms(Comparison& comparison, double cutoff);

}  // namespace difkit
