#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "trees/predictors.h"
#include "trees/tally.h"

namespace difkit::trees {

constexpr int kLeaf = -1;

struct Node {
  int feature = kLeaf;
  int right = 0;  // The left child is the next node.
  // A leaf's share of cases, a number's threshold, or where a factor's levels start in `sides`.
  double value = 0;
  bool missing_left = false;
  Tally tally;  // Of the training rows. Empty in a tree that was read back for prediction.

  bool is_leaf() const { return feature == kLeaf; }
};

// Nodes in preorder, so that no walk needs recursion however deep the tree is.
struct Tree {
  std::vector<Node> nodes;
  std::vector<std::uint8_t> sides;  // For each split on a factor and each level: 1 if it goes left.
};

// Does the tree have a shape that growing could have given it? A saved model may be damaged.
bool is_sound(const Tree& tree, const Predictors& predictors);

}  // namespace difkit::trees
