#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <stdexcept>

// The core trusts its input, so the bridge checks whatever would lead it outside an array.

namespace difkit::bridge {

// R sees an error of class `std::domain_error`.
inline void require(bool holds, const char* message) {
  if (!holds) throw std::domain_error(message);
}

// False for NaN, and for R's integer NA, which is the lowest integer.
template <typename Values>
bool all_within(const Values& values, double low, double high) {
  return std::all_of(std::begin(values), std::end(values),
                     [=](double value) { return value >= low && value <= high; });
}

// R's sizes are signed, and the standard library's are not.
template <typename Values, typename Size>
bool has_size(const Values& values, Size size) {
  return static_cast<std::size_t>(values.size()) == static_cast<std::size_t>(size);
}

// Empty counts mean one person a row.
template <typename Counts, typename Size>
void require_counts(const Counts& counts, Size rows) {
  require(has_size(counts, 0) || has_size(counts, rows), "The counts do not match the rows.");
}

}  // namespace difkit::bridge
