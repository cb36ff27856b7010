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

// Can rows be sent down the tree without leaving its arrays? A saved model may be damaged.
bool is_sound(const Tree& tree, const Predictors& predictors);

// The rows that reach a node, and the end of that node's subtree.
struct Arrival {
  int node;
  int subtree_end;
  Row* first;
  Row* last;
};

// Reorders the rows so that those which go left come first, and returns where the others start.
Row* divide_rows(const Tree& tree, const Node& node, Column column, Row* first, Row* last);

// Sends rows down a tree together, which needs no branch for each row, and shows `visit` each node
// that some row reaches, in preorder.
template <typename Visit>
void route(const Tree& tree, const Predictors& predictors, Arrival at, const Visit& visit) {
  std::vector<Arrival> waiting;
  while (true) {
    const Node& node = tree.nodes[at.node];
    if (at.first != at.last) visit(node, at);
    if (at.first != at.last && !node.is_leaf()) {
      Row* middle = divide_rows(tree, node, predictors.columns[node.feature], at.first, at.last);
      waiting.push_back({node.right, at.subtree_end, middle, at.last});
      at = {at.node + 1, node.right, at.first, middle};
    } else if (waiting.empty()) {
      return;
    } else {
      at = waiting.back();
      waiting.pop_back();
    }
  }
}

inline Arrival at_root(const Tree& tree, Rows& rows) {
  return {0, static_cast<int>(tree.nodes.size()), rows.data(), rows.data() + rows.size()};
}

// Calls use(row, probability) for each row.
template <typename Use>
void predict_rows(const Tree& tree, const Predictors& predictors, Arrival start, const Use& use) {
  route(tree, predictors, start, [&](const Node& node, const Arrival& at) {
    if (!node.is_leaf()) return;
    for (const Row* row = at.first; row != at.last; ++row) use(*row, node.value);
  });
}

}  // namespace difkit::trees
