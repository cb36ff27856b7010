#pragma once

#include <optional>
#include <vector>

namespace difkit::dimension {

// Where an item's categories part on a standard normal variable.
struct Thresholds {
  std::vector<double> at;     // Ascending; one fewer than the categories.
  std::vector<double> below;  // The normal probability below each.
};

struct Polychoric {
  double correlation;
  double precision;  // One over its variance.
  bool filled_empty_cell;
};

// The maximum-likelihood correlation for given thresholds, from a row-major table of people.
// There is none when either item is constant among the people who answered both.
std::optional<Polychoric> polychoric(std::vector<double> table, const Thresholds& rows,
                                     const Thresholds& columns);

}  // namespace difkit::dimension
