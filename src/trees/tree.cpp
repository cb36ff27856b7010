#include "trees/tree.h"

#include <cmath>

namespace difkit::trees {
namespace {

bool is_sound(const Tree& tree, std::size_t index, const Predictors& predictors) {
  const Node& node = tree.nodes[index];
  if (node.is_leaf()) return node.value >= 0 && node.value <= 1;
  const auto feature = static_cast<std::size_t>(node.feature);
  const auto right = static_cast<std::size_t>(node.right);
  if (feature >= predictors.columns.size()) return false;
  if (right <= index + 1 || right >= tree.nodes.size()) return false;
  const Column& column = predictors.columns[feature];
  if (!column.is_factor()) return !std::isnan(node.value);
  return node.value >= 0 && node.value + column.levels < static_cast<double>(tree.sides.size());
}

}  // namespace

bool is_sound(const Tree& tree, const Predictors& predictors) {
  for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
    if (!is_sound(tree, index, predictors)) return false;
  }
  return !tree.nodes.empty();
}

}  // namespace difkit::trees
