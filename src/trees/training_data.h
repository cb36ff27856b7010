#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "numeric/executor.h"
#include "trees/predictors.h"
#include "trees/tally.h"

namespace difkit::trees {

enum class Criterion : std::uint8_t { kGini, kEntropy };

// A value's rank among its predictor's distinct values, from 1, or a factor's level.
using Bin = std::uint32_t;
constexpr Bin kMissingBin = 0;

// A predictor is narrow if its bins fit a histogram of this size, as a rating's do.
constexpr std::size_t kNarrowBins = 16;

struct BinnedColumn {
  std::vector<double> values{std::numeric_limits<double>::quiet_NaN()};  // By bin.
  std::vector<Bin> bins;  // By row. Empty for a narrow predictor.
  Bin last_bin = 0;
  bool is_factor = false;

  bool is_narrow() const { return last_bin < kNarrowBins; }
};

// The data as the search for splits wants them: ranked once, so that no node sorts anything.
class TrainingData {
 public:
  TrainingData(LabelledData data, Executor& executor);

  const Predictors& predictors() const { return data_.predictors; }
  std::size_t rows() const { return data_.predictors.rows; }
  std::size_t features() const { return columns_.size(); }
  bool is_case(Row row) const { return data_.is_case[row] != 0; }

  const BinnedColumn& column(std::size_t feature) const { return columns_[feature]; }
  Bin last_bin() const { return last_bin_; }

  // The narrow predictors' bins, a row at a time and features() to a row.
  const std::uint8_t* narrow_bins() const { return narrow_bins_.data(); }

  // Calls `use` with a function from a row to its bin.
  template <typename Use>
  auto with_bins(std::size_t feature, const Use& use) const {
    if (!columns_[feature].is_narrow()) {
      return use([bins = columns_[feature].bins.data()](Row row) { return bins[row]; });
    }
    return use([bins = narrow_bins() + feature, stride = features()](Row row) -> Bin {
      return bins[row * stride];
    });
  }

  // Impurity times weight. Entropy is in bits.
  double risk(Tally tally, Criterion criterion) const {
    if (criterion == Criterion::kEntropy) return entropy_risk(tally);
    return 2.0 * tally.cases() * tally.non_cases() / tally.weight();
  }

  double entropy_risk(Tally tally) const {
    return n_log_n_[tally.weight()] - n_log_n_[tally.cases()] - n_log_n_[tally.non_cases()];
  }

 private:
  void interleave_narrow_columns();

  LabelledData data_;
  std::vector<BinnedColumn> columns_;
  std::vector<std::uint8_t> narrow_bins_;
  std::vector<double> n_log_n_;
  Bin last_bin_ = 0;
};

}  // namespace difkit::trees
