#include "trees/training_data.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <utility>

namespace difkit::trees {
namespace {

// Ratings, counts and ages are small whole numbers, which a table ranks without sorting.
std::optional<BinnedColumn> rank_by_table(const double* values, std::size_t rows) {
  constexpr int kReach = 256;
  std::vector<Bin> bin_of_slot(std::size_t{2} * kReach);
  BinnedColumn column;
  column.bins.resize(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const double value = values[row];
    if (std::isnan(value)) continue;
    if (std::abs(value) >= kReach || static_cast<int>(value) != value) return std::nullopt;
    column.bins[row] = static_cast<int>(value) + kReach;
    bin_of_slot[column.bins[row]] = 1;
  }
  for (int slot = 1; slot < 2 * kReach; ++slot) {
    if (bin_of_slot[slot] == 0) continue;
    column.values.push_back(slot - kReach);
    bin_of_slot[slot] = ++column.last_bin;
  }
  for (Bin& bin : column.bins) bin = bin_of_slot[bin];
  return column;
}

BinnedColumn rank_by_sorting(const double* values, std::size_t rows) {
  std::vector<std::pair<double, Row>> sorted;
  sorted.reserve(rows);
  for (Row row = 0; row < rows; ++row) {
    if (!std::isnan(values[row])) sorted.emplace_back(values[row], row);
  }
  std::sort(sorted.begin(), sorted.end(), [](auto a, auto b) { return a.first < b.first; });
  BinnedColumn column;
  column.bins.resize(rows);
  for (const auto& [value, row] : sorted) {
    if (value != column.values.back()) column.values.push_back(value);
    column.bins[row] = column.last_bin = static_cast<Bin>(column.values.size() - 1);
  }
  return column;
}

BinnedColumn bin_column(Column source, std::size_t rows) {
  if (source.is_factor()) {
    BinnedColumn column;
    column.bins.assign(source.values, source.values + rows);
    column.last_bin = source.levels;
    column.values.resize(column.last_bin + 1);
    std::iota(column.values.begin(), column.values.end(), 0);
    column.is_factor = true;
    return column;
  }
  if (auto column = rank_by_table(source.values, rows)) return std::move(*column);
  return rank_by_sorting(source.values, rows);
}

}  // namespace

TrainingData::TrainingData(LabelledData data, Executor& executor)
    : data_(std::move(data)), columns_(data_.predictors.columns.size()) {
  if (rows() > Tally::kMax) throw std::length_error("Too many rows for a tree.");
  executor.for_each(features(), [&](std::size_t feature) {
    columns_[feature] = bin_column(data_.predictors.columns[feature], rows());
  });
  for (const BinnedColumn& column : columns_) last_bin_ = std::max(last_bin_, column.last_bin);
  interleave_narrow_columns();
  n_log_n_.resize(rows() + 1);
  for (std::size_t n = 1; n <= rows(); ++n) n_log_n_[n] = static_cast<double>(n) * std::log2(n);
}

void TrainingData::interleave_narrow_columns() {
  constexpr std::size_t kBlock = 512;  // Rows whose bins stay in the cache together.
  const std::size_t stride = features();
  narrow_bins_.resize(rows() * stride);
  for (std::size_t first = 0; first < rows(); first += kBlock) {
    const std::size_t last = std::min(first + kBlock, rows());
    for (std::size_t feature = 0; feature < stride; ++feature) {
      if (!columns_[feature].is_narrow()) continue;
      const Bin* bins = columns_[feature].bins.data();
      std::uint8_t* out = narrow_bins_.data() + feature;
      for (std::size_t row = first; row < last; ++row) out[row * stride] = bins[row];
    }
  }
  for (BinnedColumn& column : columns_) {
    if (column.is_narrow()) column.bins = std::vector<Bin>();
  }
}

}  // namespace difkit::trees
