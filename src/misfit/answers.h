#pragma once

#include <vector>

#include "irt/sample.h"

namespace difkit {

// Writes a pattern's category for every item. One past the item's last means no answer.
inline void read_answers(const Sample& sample, Index pattern, std::vector<Index>& answers) {
  answers = sample.baseline;
  for (const std::uint16_t* cell = sample.begin(pattern); cell != sample.end(pattern); ++cell) {
    answers[sample.cells[*cell].item] = sample.cells[*cell].category;
  }
}

}  // namespace difkit
