#pragma once

#include <cstdint>
#include <vector>

#include "trees/grow.h"
#include "trees/training_data.h"
#include "trees/tree.h"

namespace difkit::trees {

// Reads smaller trees off a grown one. A node's split does not depend on the limits, so each is the
// tree that would have grown under them.
class Pruner {
 public:
  Pruner(const Tree& tree, const TrainingData& data, Criterion criterion);

  // For each node, 1 if it is a leaf under the limits, should it be reached.
  std::vector<std::uint8_t> leaves(const Limits& limits) const;

 private:
  const Tree& tree_;
  std::vector<double> risks_;  // Impurity, weighted by the share of the sample.
  std::vector<int> depths_;
};

// The tree that ends at the given leaves.
Tree prune(const Tree& tree, const std::vector<std::uint8_t>& leaves);

}  // namespace difkit::trees
