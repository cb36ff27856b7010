#pragma once

#include <vector>

#include "trees/predictors.h"
#include "trees/training_data.h"
#include "trees/tree.h"

namespace difkit::trees {

// The rows that reach a node, and the end of that node's subtree.
struct Arrival {
  int node;
  int subtree_end;
  Row* first;
  Row* last;
};

// Reorders the rows so that those which go left come first, and returns where the others start.
Row* divide_rows(const Tree& tree, const Node& node, const Predictors& data, Row* first, Row* last);

// The same, from bins that take an eighth of the memory, and so stay in the cache.
Row* divide_rows(const Tree& tree, const Node& node, const TrainingData& data, Row* first,
                 Row* last);

// Sends rows down a tree together, which needs no branch for each row, and shows `visit` each node
// that some row reaches, in preorder.
template <typename Data, typename Visit>
void route(const Tree& tree, const Data& data, Arrival at, const Visit& visit) {
  std::vector<Arrival> waiting;
  while (true) {
    const Node& node = tree.nodes[at.node];
    if (at.first != at.last) visit(node, at);
    if (at.first != at.last && !node.is_leaf()) {
      Row* middle = divide_rows(tree, node, data, at.first, at.last);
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
template <typename Data, typename Use>
void predict_rows(const Tree& tree, const Data& data, Arrival start, const Use& use) {
  route(tree, data, start, [&](const Node& node, const Arrival& at) {
    if (!node.is_leaf()) return;
    for (const Row* row = at.first; row != at.last; ++row) use(*row, node.value);
  });
}

}  // namespace difkit::trees
