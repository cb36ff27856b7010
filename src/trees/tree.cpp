#include "trees/tree.h"

#include <algorithm>
#include <cmath>

namespace difkit::trees {
namespace {

bool is_sound(const Node& node, const Predictors& predictors) {
  if (node.is_leaf()) return node.right == 0 && node.value >= 0 && node.value <= 1;
  return static_cast<std::size_t>(node.feature) < predictors.columns.size() &&
         !std::isnan(node.value);
}

// Each split's right child must follow its left subtree, and the root's subtree must be all.
bool is_preorder(const std::vector<Node>& nodes) {
  std::vector<std::size_t> ends(nodes.size());
  for (std::size_t i = nodes.size(); i-- > 0;) {
    ends[i] = i + 1;
    if (nodes[i].is_leaf()) continue;
    const auto right = static_cast<std::size_t>(nodes[i].right);
    if (right <= i || right >= nodes.size() || right != ends[i + 1]) return false;
    ends[i] = ends[right];
  }
  return !nodes.empty() && ends[0] == nodes.size();
}

// Each split on a factor must have a stretch of `sides` to itself. Pruning leaves gaps.
bool sides_are_apart(const Tree& tree, const Predictors& predictors) {
  double end = 0;
  for (const Node& node : tree.nodes) {
    if (node.is_leaf() || !predictors.columns[node.feature].is_factor()) continue;
    if (node.value < end || node.value != std::floor(node.value)) return false;
    end = node.value + predictors.columns[node.feature].levels + 1;
  }
  return end <= static_cast<double>(tree.sides.size());
}

}  // namespace

bool is_sound(const Tree& tree, const Predictors& predictors) {
  const auto sound = [&](const Node& node) { return is_sound(node, predictors); };
  return std::all_of(tree.nodes.begin(), tree.nodes.end(), sound) && is_preorder(tree.nodes) &&
         sides_are_apart(tree, predictors);
}

}  // namespace difkit::trees
