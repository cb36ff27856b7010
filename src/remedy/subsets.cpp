#include "remedy/subsets.h"

namespace difkit {
namespace {

void add_item(const Matrix& before, const Matrix& item, Matrix& after) {
  after.setZero(before.rows(), before.cols() + item.cols() - 1);
  vectorised([&] {
    for (Index k = 0; k < item.cols(); ++k) {
      for (Index s = 0; s < before.cols(); ++s) {
        add_product(&after(0, s + k), &before(0, s), &item(0, k), {0, before.rows()});
      }
    }
  });
}

// From the distribution of the empty subset, which comes first, to those of all.
void add_subsets(const ItemChances& items, const Index* members, std::vector<Matrix>& totals) {
  for (std::size_t known = 1; known < totals.size(); known *= 2, ++members) {
    for (std::size_t s = 0; s < known; ++s) add_item(totals[s], items[*members], totals[known + s]);
  }
}

}  // namespace

SubsetTotals::SubsetTotals(const FormRules& rules)
    : rules_(rules),
      half_(rules.free.size() / 2),
      mask_((Subset{1} << half_) - 1),
      first_(mask_ + 1),
      tails_(first_.size()),
      second_(Subset{1} << (rules.free.size() - half_)) {}

void SubsetTotals::load(const ItemChances& items, const Vector& weights) {
  first_[0] = weights;
  for (const Index j : rules_.kept) add_item(Matrix(first_[0]), items[j], first_[0]);
  add_subsets(items, rules_.free.data(), first_);
  for (std::size_t s = 0; s < first_.size(); ++s) {
    Vector& tail = tails_[s] = first_[s].colwise().sum();
    for (Index t = tail.size() - 1; t > 0; --t) tail[t - 1] += tail[t];
  }
  second_[0].setOnes(weights.size(), 1);
  add_subsets(items, rules_.free.data() + half_, second_);
  for (Matrix& totals : second_) {
    totals.rowwise().reverseInPlace();
    for (Index t = 1; t < totals.cols(); ++t) totals.col(t) += totals.col(t - 1);
  }
}

}  // namespace difkit
