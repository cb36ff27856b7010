#pragma once

#include "numeric/matrix.h"

namespace difkit {

// A run of places in a vector.
struct Span {
  Index first = 0;
  Index size = 0;

  Index operator[](Index k) const { return first + k; }
  Index end() const { return first + size; }

  template <typename Column>
  auto of(Column&& column) const {
    return column.segment(first, size);
  }
  template <typename Table>
  auto rows_of(Table&& table) const {
    return table.middleRows(first, size);
  }
  template <typename Table>
  auto columns_of(Table&& table) const {
    return table.middleCols(first, size);
  }
  template <typename Square>
  auto block_of(Square&& square) const {
    return square.block(first, first, size, size);
  }
};

}  // namespace difkit
