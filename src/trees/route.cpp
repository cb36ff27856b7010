#include "trees/route.h"

#include <cstddef>
#include <cstdint>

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

template <typename ValueOf>
Row* divide_by(const Tree& tree, const Node& node, bool is_factor, ValueOf x, Row* first,
               Row* last) {
  if (is_factor) {
    const std::uint8_t* sides = &tree.sides[static_cast<std::size_t>(node.value)];
    return partition(first, last, [=](Row row) { return sides[static_cast<int>(x(row))] != 0; });
  }
  // A comparison with NaN is false, so its form decides where a missing value goes.
  const double threshold = node.value;
  if (node.missing_left) {
    return partition(first, last, [=](Row row) { return !(x(row) > threshold); });
  }
  return partition(first, last, [=](Row row) { return x(row) <= threshold; });
}

}  // namespace

Row* divide_rows(const Tree& tree, const Node& node, const Predictors& data, Row* first,
                 Row* last) {
  const Column column = data.columns[node.feature];
  const auto value_of = [column](Row row) { return column.values[row]; };
  return divide_by(tree, node, column.is_factor(), value_of, first, last);
}

Row* divide_rows(const Tree& tree, const Node& node, const TrainingData& data, Row* first,
                 Row* last) {
  const BinnedColumn& column = data.column(node.feature);
  if (!column.is_narrow()) return divide_rows(tree, node, data.predictors(), first, last);
  const auto value_of = [values = column.values.data(), bins = data.narrow_bins() + node.feature,
                         stride = data.features()](Row row) { return values[bins[row * stride]]; };
  return divide_by(tree, node, column.is_factor, value_of, first, last);
}

}  // namespace difkit::trees
