#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "numeric/executor.h"

namespace difkit {

constexpr std::uint8_t kMissing = 255;

// People by items, column by column, in memory that the caller owns.
struct Responses {
  const std::uint8_t* codes;
  const int* group;    // From 1.
  const int* stratum;  // People with the same group and covariates have the same.
  std::size_t rows;
  std::size_t items;
  // For each item, group and each of the 256 codes, in that order of nesting: the category that is
  // modelled.
  std::vector<std::vector<std::vector<std::uint8_t>>> category;
};

// The distinct rows, in order of first appearance.
struct Patterns {
  std::vector<std::uint8_t> categories;  // Pattern by pattern.
  std::vector<int> first_row;            // From 1.
  std::vector<int> of_row;               // From 1.
};

Patterns collapse(const Responses& responses, Executor& executor);

}  // namespace difkit
