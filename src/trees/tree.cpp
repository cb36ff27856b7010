#include "trees/tree.h"

#include <cmath>
#include <utility>

namespace difkit::trees {
namespace {

// Reads a tree's nodes once, in order, since every prediction pays for it.
class Inspector {
 public:
  Inspector(const Tree& tree, const Predictors& predictors)
      : predictors_(predictors), subtree_ends_{tree.nodes.size()} {}

  bool accepts(const Node& node, std::size_t index) {
    if (subtree_ends_.empty()) return false;
    return node.is_leaf() ? accepts_leaf(node, index) : accepts_split(node);
  }

  bool is_complete(const Tree& tree) const {
    return subtree_ends_.empty() && sides_end_ <= static_cast<double>(tree.sides.size());
  }

 private:
  // A leaf ends a subtree: a right child must follow it, unless it is the last node.
  bool accepts_leaf(const Node& node, std::size_t index) {
    if (subtree_ends_.back() != index + 1) return false;
    subtree_ends_.pop_back();
    return node.right == 0 && node.value >= 0 && node.value <= 1;
  }

  // A split on a factor has a stretch of `sides` to itself. Pruning leaves gaps between them.
  bool accepts_split(const Node& node) {
    if (static_cast<std::size_t>(node.feature) >= predictors_.columns.size()) return false;
    subtree_ends_.push_back(node.right);
    const Column& column = predictors_.columns[node.feature];
    if (!column.is_factor()) return !std::isnan(node.value);
    const double start = std::exchange(sides_end_, node.value + column.levels + 1);
    return node.value >= start && node.value == std::floor(node.value);
  }

  const Predictors& predictors_;
  std::vector<std::size_t> subtree_ends_;
  double sides_end_ = 0;
};

}  // namespace

bool is_sound(const Tree& tree, const Predictors& predictors) {
  Inspector inspector(tree, predictors);
  for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
    if (!inspector.accepts(tree.nodes[index], index)) return false;
  }
  return inspector.is_complete(tree);
}

}  // namespace difkit::trees
