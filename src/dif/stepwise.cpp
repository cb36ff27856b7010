#include "dif/stepwise.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace difkit {
namespace {

constexpr Index kFewestLeftOut = 2;
constexpr double kSmallestPivot = 1e-8;  // As a share of the unswept diagonal entry.

}  // namespace

Stepwise::Stepwise(const BlockRegression& regression, Vector response)
    : regression_(&regression),
      response_(std::move(response)),
      chosen_(regression.optional_blocks(), false),
      left_out_(regression.optional_blocks()),
      changes_(regression.optional_blocks()) {
  for (const auto& block : regression.blocks) {
    const Matrix own =
        regression.cross_products.block(block.first, block.first, block.size, block.size);
    diagonal_starts_.push_back(static_cast<Index>(diagonal_.size()));
    diagonal_.insert(diagonal_.end(), own.data(), own.data() + own.size());
  }
  sweep(regression.optional_blocks(), 1);
}

Eigen::Map<Matrix> Stepwise::diagonal_block(Index block) {
  const Index size = regression_->blocks[block].size;
  return {&diagonal_[diagonal_starts_[block]], size, size};
}

Eigen::Map<Vector> Stepwise::update(std::size_t pivot) {
  return {&updates_[pivot * response_.size()], response_.size()};
}

void Stepwise::update_response(std::size_t pivot) {
  const double entry = response_[pivots_[pivot].row];
  explained_ += entry * entry / pivots_[pivot].value;
  response_ -= entry / pivots_[pivot].value * update(pivot);
}

void Stepwise::respond(const Vector& response) {
  response_ = response;
  explained_ = 0;
  for (std::size_t i = 0; i < pivots_.size(); ++i) update_response(i);
}

// Sweeping row p in (direction 1) or out (-1) subtracts u u' / A[p, p] from the matrix A, where
// u = A[, p] - direction * e[p], and a further 2 * direction from A[p, p].
void Stepwise::pivot(Index block, Index k, double direction) {
  const Index row = regression_->blocks[block].first + k;
  const std::size_t earlier = pivots_.size();
  const double value = diagonal_block(block)(k, k);
  pivots_.push_back({row, value});
  auto column = update(earlier);
  for (std::size_t i = earlier - k; i < earlier; ++i) {
    column -= update(i)[row] / pivots_[i].value * update(i);
  }
  column[row] = value - direction;
  double* entry = diagonal_.data();
  for (const auto& other : regression_->blocks) {
    const double* part = &column[other.first];
    for (Index c = 0; c < other.size; ++c) {
      const double share = part[c] / value;
      for (Index r = 0; r < other.size; ++r) *entry++ -= part[r] * share;
    }
  }
  diagonal_block(block)(k, k) = -1 / value;
  update_response(earlier);
}

// The block's columns of the swept matrix come from one product, and each becomes an update.
void Stepwise::sweep(Index block, double direction) {
  const auto [first, size, price] = regression_->blocks[block];
  const auto earlier = static_cast<Index>(pivots_.size());
  updates_.resize((earlier + size) * response_.size());
  Eigen::Map<Matrix> updates(updates_.data(), response_.size(), earlier + size);
  updates.rightCols(size) = regression_->cross_products.middleCols(first, size);
  if (earlier > 0) {
    Matrix shares = updates.block(first, 0, size, earlier);
    for (Index i = 0; i < earlier; ++i) shares.col(i) /= pivots_[i].value;
    updates.rightCols(size) -= outer(updates.leftCols(earlier), shares);
  }
  for (Index k = 0; k < size; ++k) pivot(block, k, direction);
}

// What toggling a block would add to the score, or infinity if it is not allowed. It eliminates the
// block's own small system by hand, because this runs for every block at every step of every draw.
double Stepwise::change(Index block) {
  const bool leaving = chosen_[block];
  if (!leaving && left_out_ <= kFewestLeftOut) return HUGE_VAL;
  const auto [first, size, price] = regression_->blocks[block];
  scratch_.resize(size * (size + 1));
  double* system = scratch_.data();
  double* right = std::copy_n(diagonal_block(block).data(), size * size, system);
  std::copy_n(&response_[first], size, right);
  double result = leaving ? -price : price;
  for (Index k = 0; k < size; ++k) {
    const double* column = system + k * size;
    const double floor = kSmallestPivot * regression_->cross_products(first + k, first + k);
    if (!(leaving ? column[k] < 0 : column[k] > floor)) return HUGE_VAL;
    result -= right[k] * right[k] / column[k];
    for (Index c = k + 1; c < size; ++c) {
      const double share = column[c] / column[k];
      right[c] -= share * right[k];
      for (Index r = c; r < size; ++r) system[c * size + r] -= share * column[r];
    }
  }
  return result;
}

void Stepwise::toggle(Index block) {
  if (!std::isfinite(change(block))) return;
  const int direction = chosen_[block] ? -1 : 1;
  sweep(block, direction);
  chosen_[block] = !chosen_[block];
  left_out_ -= direction;
}

void Stepwise::descend(Executor& executor) {
  // The score falls at each step, so the cap matters only if rounding errors build up.
  for (Index step = 0; step < 4 * regression_->optional_blocks(); ++step) {
    for (Index block = 0; block < regression_->optional_blocks(); ++block) {
      changes_[block] = change(block);
    }
    const auto best = std::min_element(changes_.begin(), changes_.end());
    if (*best > -1e-8) return;
    executor.checkpoint();
    toggle(best - changes_.begin());
  }
}

}  // namespace difkit
