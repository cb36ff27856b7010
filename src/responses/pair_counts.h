#pragma once

#include <Eigen/Core>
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
        size_(std::accumulate(categories_.begin(), categories_.end(), 0)),
        upper_(Eigen::MatrixXd::Zero(size_, size_)),
        given_(items_.size()) {}

  void add(std::size_t row, double people) {
    std::size_t answers = 0;
    int start = 0;
    for (std::size_t j = 0; j < items_.size(); ++j) {
      if (items_[j][row] < categories_[j]) given_[answers++] = start + items_[j][row];
      start += categories_[j];
    }
    for (std::size_t a = 0; a < answers; ++a) {
      double* counts = upper_.col(given_[a]).data();
      for (std::size_t b = 0; b <= a; ++b) counts[given_[b]] += people;
    }
  }

  // Symmetric, with each answer's own people on the diagonal.
  [[nodiscard]] Eigen::MatrixXd table() const { return upper_.selfadjointView<Eigen::Upper>(); }

 private:
  std::vector<const unsigned char*> items_;
  std::vector<int> categories_;
  int size_;
  Eigen::MatrixXd upper_;
  std::vector<int> given_;
};

}  // namespace difkit::responses
