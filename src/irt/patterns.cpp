#include "irt/patterns.h"

#include <algorithm>
#include <cstring>
#include <string_view>

namespace difkit {
namespace {

constexpr std::size_t kBlock = 4096;  // Rows that are transposed at a time, to stay in the cache.

// Recodes the rows from `first`, and writes them row by row.
void recode_block(const Responses& responses, std::size_t first, std::uint8_t* rows) {
  const std::size_t last = std::min(first + kBlock, responses.rows);
  const std::size_t items = responses.items;
  const int* group = responses.group;
  for (std::size_t j = 0; j < items; ++j) {
    const std::uint8_t* codes = responses.codes + j * responses.rows;
    const auto* tables = responses.category[j].data();
    for (std::size_t i = first; i < last; ++i) {
      rows[i * items + j] = tables[group[i] - 1][codes[i]];
    }
  }
}

std::size_t hash_row(const std::uint8_t* row, std::size_t items, int stratum) {
  const std::string_view bytes(reinterpret_cast<const char*>(row), items);
  return std::hash<std::string_view>()(bytes) + static_cast<std::size_t>(stratum) * 0x9e3779b1U;
}

}  // namespace

Patterns collapse(const Responses& responses, Executor& executor) {
  const std::size_t items = responses.items;
  Patterns patterns{std::vector<std::uint8_t>(responses.rows * items), {}, {}};
  std::uint8_t* rows = patterns.categories.data();
  executor.for_each((responses.rows + kBlock - 1) / kBlock,
                    [&](std::size_t block) { recode_block(responses, block * kBlock, rows); });

  // Open addressing, at most half full. New patterns move to the front of the same buffer.
  std::size_t slots = 2;
  while (slots < 2 * responses.rows) slots *= 2;
  std::vector<int> table(slots, 0);
  std::vector<int> strata;
  patterns.of_row.resize(responses.rows);
  for (std::size_t i = 0; i < responses.rows; ++i) {
    if (i % kBlock == 0) executor.checkpoint();
    const std::uint8_t* row = rows + i * items;
    const auto differs = [&](int pattern) {
      return strata[pattern - 1] != responses.stratum[i] ||
             std::memcmp(rows + (pattern - 1) * items, row, items) != 0;
    };
    std::size_t slot = hash_row(row, items, responses.stratum[i]) & (slots - 1);
    while (table[slot] != 0 && differs(table[slot])) slot = (slot + 1) & (slots - 1);
    if (table[slot] == 0) {
      std::memmove(rows + strata.size() * items, row, items);
      strata.push_back(responses.stratum[i]);
      patterns.first_row.push_back(static_cast<int>(i) + 1);
      table[slot] = static_cast<int>(strata.size());
    }
    patterns.of_row[i] = table[slot];
  }
  patterns.categories.resize(strata.size() * items);
  return patterns;
}

}  // namespace difkit
