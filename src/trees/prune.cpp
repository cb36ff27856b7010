#include "trees/prune.h"

#include <cstddef>

namespace difkit::trees {

Pruner::Pruner(const Tree& tree, const TrainingData& data, Criterion criterion)
    : tree_(tree), risks_(tree.nodes.size()), depths_(tree.nodes.size()) {
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    const Node& node = tree.nodes[i];
    risks_[i] = data.risk(node.tally, criterion) / tree.nodes[0].tally.weight();
    if (!node.is_leaf()) depths_[i + 1] = depths_[node.right] = depths_[i] + 1;
  }
}

// Minimal cost-complexity pruning, in one pass from the leaves up: a node becomes a leaf if that
// costs no more than its children at their best. Cutting the weakest links ends at the same tree.
std::vector<std::uint8_t> Pruner::leaves(const Limits& limits) const {
  std::vector<std::uint8_t> is_leaf(risks_.size(), 1);
  std::vector<double> costs(risks_.size());
  for (std::size_t i = risks_.size(); i-- > 0;) {
    const Node& node = tree_.nodes[i];
    costs[i] = risks_[i] + limits.ccp_alpha;
    if (node.is_leaf() || depths_[i] >= limits.max_depth || node.tally.rows() < limits.min_split) {
      continue;
    }
    const double split_cost = costs[i + 1] + costs[node.right];
    if (limits.ccp_alpha > 0 && costs[i] <= split_cost) continue;
    costs[i] = split_cost;
    is_leaf[i] = 0;
  }
  return is_leaf;
}

Tree prune(const Tree& tree, const std::vector<std::uint8_t>& leaves) {
  Tree pruned{{}, tree.sides};
  std::vector<std::uint8_t> reached(tree.nodes.size());
  std::vector<int> new_index(tree.nodes.size());
  reached[0] = 1;
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    if (reached[i] == 0) continue;
    new_index[i] = static_cast<int>(pruned.nodes.size());
    Node& node = pruned.nodes.emplace_back(tree.nodes[i]);
    if (leaves[i] != 0) {
      node = {kLeaf, 0, node.tally.case_share(), false, node.tally};
    } else {
      reached[i + 1] = reached[node.right] = 1;
    }
  }
  for (Node& node : pruned.nodes) node.right = new_index[node.right];
  return pruned;
}

}  // namespace difkit::trees
