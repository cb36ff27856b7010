#pragma once

#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace difkit::responses {

// Counts the people who gave each pair of answers to some items. The answers are numbered item by
// item, and a code at or above an item's number of categories is no answer.
class PairCounts {
 public:
  PairCounts(std::vector<const unsigned char*> items, std::vector<int> categories)
      : items_(std::move(items)),
        categories_(std::move(categories)),
        size_(std::accumulate(categories_.begin(), categories_.end(), std::size_t{0})),
        lower_(size_ * size_),
        given_(items_.size()) {}

  void add(std::size_t row, double people) {
    std::size_t answers = 0;
    std::size_t start = 0;
    for (std::size_t j = 0; j < items_.size(); ++j) {
      if (items_[j][row] < categories_[j]) given_[answers++] = start + items_[j][row];
      start += categories_[j];
    }
    for (std::size_t a = 0; a < answers; ++a) {
      double* counts = &lower_[given_[a] * size_];
      for (std::size_t b = 0; b <= a; ++b) counts[given_[b]] += people;
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(size_); }

  // Symmetric, with each answer's own people on the diagonal.
  [[nodiscard]] std::vector<double> table() const {
    std::vector<double> full = lower_;
    for (std::size_t a = 0; a < size_; ++a) {
      for (std::size_t b = 0; b < a; ++b) full[b * size_ + a] = lower_[a * size_ + b];
    }
    return full;
  }

 private:
  std::vector<const unsigned char*> items_;
  std::vector<int> categories_;
  std::size_t size_;
  std::vector<double> lower_;
  std::vector<std::size_t> given_;
};

}  // namespace difkit::responses
