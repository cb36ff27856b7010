#pragma once

#include <vector>

#include "irt/constraints.h"

namespace difkit {

// An item's slope, and then its difficulties.
Vector difficulties(const Item& item, const double* parameters);

// A fit, group by group. With no anchors, each group is on its own scale.
struct Estimates {
  Estimates(const Design& design, const Sharing& sharing, const Vector& free,
            const MatrixView& free_covariance);

  // An item's slope and difficulties in one group.
  struct Located {
    Vector value;
    Matrix covariance;
  };
  Located locate(Index item, Index group) const;

  const Design& design;
  Calibration estimate;
  std::vector<Matrix> covariance;  // Per group, of its items' parameters.
};

}  // namespace difkit
