#pragma once

#include <vector>

#include "link/prior.h"

namespace difkit {

// The part of the link's chain that concerns subscales. The items of each have an offset in common,
// which is a true shift, plus an error.
class SharedShifts {
 public:
  SharedShifts(const std::vector<Contrast>& contrasts, SharedErrors errors);

  bool empty() const { return subscales() == 0; }

  // Per contrast.
  const Vector& offsets() const { return by_contrast_; }

  // From where each item alone would put the link.
  void start(const std::vector<double>& own_shifts);

  // Gibbs steps for all that concerns the subscales, and for the correction, which it returns.
  // `items` has each contrast's likelihood given its kind, in which its offset adds to the shift.
  Correction update(const std::vector<Quadratic>& items, Correction correction,
                    RandomStream& random);

  // Moves one subscale, and returns what that adds to the log-prior.
  double move(Index subscale, double by);
  Index subscales() const { return errors_.variances.size(); }

  // Per contrast, given the offset: the true shift, and the one that a second trait is expected to
  // add.
  struct Shifts {
    Vector real;
    Vector apparent;
  };
  Shifts draw_shifts(RandomStream& random) const;

 private:
  void draw_spread(const std::vector<Quadratic>& subscales, Correction correction,
                   RandomStream& random);
  Vector per_contrast(const Vector& per_subscale) const;

  std::vector<Index> subscale_of_;  // Per contrast.
  SharedErrors errors_;
  double spread_ = 0;  // The SD of a nearly fair subscale's shift.
  Vector offsets_;
  Vector by_contrast_;
};

}  // namespace difkit
