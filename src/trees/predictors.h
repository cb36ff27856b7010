#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace difkit::trees {

using Row = std::uint32_t;
using Rows = std::vector<Row>;

// A view of one predictor. A number may be NaN, for missing. A factor holds 1 to `levels`, or 0 for
// a level that the model has not seen.
struct Column {
  const double* values = nullptr;
  int levels = 0;

  bool is_factor() const { return levels > 0; }
};

struct Predictors {
  std::vector<Column> columns;
  std::size_t rows = 0;
};

// Predictors with the outcome: 1 for a case, else 0.
struct LabelledData {
  Predictors predictors;
  std::vector<std::uint8_t> is_case;
};

inline Rows row_range(std::size_t first, std::size_t last) {
  Rows rows(last - first);
  std::iota(rows.begin(), rows.end(), static_cast<Row>(first));
  return rows;
}

}  // namespace difkit::trees
