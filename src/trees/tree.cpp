#include "trees/tree.h"

#include <cmath>

namespace difkit::trees {
namespace {

// Lomuto's partition, with a swap at every step in place of a branch.
template <typename GoesLeft>
Row* partition(Row* first, const Row* last, const GoesLeft& goes_left) {
  Row* middle = first;
  for (; first != last; ++first) {
    const Row row = *first;
    *first = *middle;
    *middle = row;
    middle += static_cast<std::ptrdiff_t>(goes_left(row));
  }
  return middle;
}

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

Row* divide_rows(const Tree& tree, const Node& node, Column column, Row* first, Row* last) {
  const double* x = column.values;
  if (column.is_factor()) {
    const std::uint8_t* sides = &tree.sides[static_cast<std::size_t>(node.value)];
    return partition(first, last, [=](Row row) { return sides[static_cast<int>(x[row])] != 0; });
  }
  // A comparison with NaN is false, so its form decides where a missing value goes.
  const double threshold = node.value;
  if (node.missing_left) {
    return partition(first, last, [=](Row row) { return !(x[row] > threshold); });
  }
  return partition(first, last, [=](Row row) { return x[row] <= threshold; });
}

}  // namespace difkit::trees
