#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace difkit::dimension {

// One item's answers, as a bit per row for each category, so that a word tabulates 64 rows at once.
// Category `categories` holds the rows with no answer.
class Indicators {
 public:
  // Every row starts in category `initial`.
  Indicators(std::size_t rows, std::size_t categories, std::size_t initial);

  // Moves a row out of the initial category. Each row may move once.
  void move(std::size_t row, std::size_t category) {
    const std::uint64_t bit = std::uint64_t{1} << (row % 64);
    bits_[initial_ * words_ + row / 64] ^= bit;
    bits_[category * words_ + row / 64] ^= bit;
  }

  // Adds `people` for each row to the row-major table of these answers by the other item's.
  void tabulate(const Indicators& other, double people, std::vector<double>& table) const;

 private:
  std::size_t words_;
  std::size_t categories_;
  std::size_t initial_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace difkit::dimension
