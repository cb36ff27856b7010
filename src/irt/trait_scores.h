#pragma once

#include "irt/model.h"

namespace difkit {

// The posterior mean and SD of each of a group's patterns, on the reference's scale.
struct TraitScores {
  Vector mean;
  Vector sd;
};

TraitScores trait_scores(const Study& study, const Calibration& calibration, Index group,
                         Executor& executor);

// Fisher's information about the trait in the items that a group's likelihood holds.
Vector test_information(const Design& design, const Calibration& calibration, Index group,
                        const Vector& theta);

}  // namespace difkit
