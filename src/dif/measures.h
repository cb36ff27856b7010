#pragma once

#include "dif/comparison.h"

// What is reported about a focal group. Every difference is reference minus focal, and scores are
// in points above the lowest total.

namespace difkit {

Measure test_functioning(bool over_focal_group);

// D at the given trait levels.
Measure difference_at(const Vector& theta);

// Of each item's expected score. Two curves cross if they do so within the central 95% of people.
Measure item_effects();

// For each total from one point up: the shares that reach it.
Measure referral_gaps();

// Who screens positive: those at the cut-off, and those above it or else below it.
struct Rule {
  double cutoff;
  bool higher;
};

// Only the gap and the share that screens positive.
Measure referrals(Rule rule);

// A trait level is +-infinity if the expected total never meets the cut-off.
Measure cutoff_terms(Rule rule);

}  // namespace difkit
