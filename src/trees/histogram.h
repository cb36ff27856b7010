#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "trees/tally.h"
#include "trees/training_data.h"

namespace difkit::trees {

struct Sample {
  Tally tally;
  Row row;
};

// The training rows in a node.
struct Samples {
  const Sample* first;
  const Sample* last;

  const Sample* begin() const { return first; }
  const Sample* end() const { return last; }
};

// Counts several narrow predictors in one pass over the rows. A row's bins share a cache line, and
// the additions to different histograms do not wait for each other.
class NarrowHistograms {
 public:
  static constexpr std::size_t kLanes = 8;
  using Lane = std::array<Tally, kNarrowBins>;

  // At most kLanes features. The lane of one that is not narrow holds nothing of use.
  void count(const TrainingData& data, Samples samples, const int* features, std::size_t size);

  const Lane& operator[](std::size_t lane) const { return lanes_[lane]; }

 private:
  std::array<Lane, kLanes> lanes_;
};

// The occupied bins of a predictor with many values, in order. A two-level bitmap finds them, so
// the cost follows the node's size and not the number of values.
class WideHistogram {
 public:
  explicit WideHistogram(Bin last_bin);

  void count(const BinnedColumn& column, Samples samples);

  // Entry 0 is always the missing bin, as in a narrow histogram.
  std::size_t size() const { return size_; }
  const Tally* tallies() const { return tallies_.data(); }
  Bin bin(std::size_t entry) const { return bins_[entry]; }

 private:
  void collect(std::size_t word);

  std::vector<Tally> by_bin_;
  std::vector<std::uint64_t> occupied_bins_;
  std::vector<std::uint64_t> occupied_words_;
  std::vector<Tally> tallies_;
  std::vector<Bin> bins_;
  std::size_t size_ = 0;
};

}  // namespace difkit::trees
