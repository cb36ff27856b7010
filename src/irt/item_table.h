#pragma once

#include "irt/item_model.h"

namespace difkit {

// An item's probabilities and their derivatives on a set of nodes. The model and the nodes must
// outlive the table.
class ItemTable {
 public:
  ItemTable(const ItemModel& model, const VectorView& parameters, const Vector& nodes);

  // Nodes by categories.
  const Matrix& probability() const { return probability_; }

  // Nodes by parameters: the derivatives of one category's log-probability.
  Matrix score(Index category) const;

  // Minus the Hessian of sum(counts * log(probability)), for counts of nodes by categories.
  Matrix curvature(const MatrixView& counts) const;

  // Fisher's information about theta at each node.
  Vector information() const;

 private:
  Answer answer(Index category) const;

  const ItemModel& model_;
  Vector parameters_;
  const Vector& nodes_;
  Matrix probability_;
};

}  // namespace difkit
