#pragma once

#include "irt/parameter_map.h"

namespace difkit {

// A fit, item by item. With no anchors, each group is on its own scale.
class Estimates {
 public:
  // The design and the covariance must outlive the estimates.
  Estimates(const Design& design, const Sharing& sharing, const Vector& free,
            const Eigen::Map<const Matrix>& covariance);

  // An item's slope and difficulties in one group.
  Vector locate(Index item, Index group) const;

  // Of all that ItemModel::located() gives, in one group with that in another.
  Matrix covariance(Index item, Index group, Index other) const;

  const Design& design;

 private:
  ParameterMap map_;
  Calibration estimate_;
  Eigen::Map<const Matrix> covariance_;
};

}  // namespace difkit
