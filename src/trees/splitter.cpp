#include "trees/splitter.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace difkit::trees {
namespace {

// Splits whose scores differ by less than this share are tied, so rounding never picks the winner.
constexpr double kTie = 1e-13;

// Narrow histograms are swept at least this far. Ratings have three or four values, and a loop of
// constant length is much faster than one whose end the processor cannot foresee.
constexpr Bin kLeastSweep = 4;

double midpoint(double low, double high) {
  const double middle = low / 2 + high / 2;
  return middle < high ? middle : low;
}

}  // namespace

Splitter::Splitter(const TrainingData& data, Criterion criterion, int min_leaf, std::size_t mtry)
    : data_(data),
      criterion_(criterion),
      min_leaf_(min_leaf),
      mtry_(mtry),
      features_(data.features()),
      wide_(data.last_bin()) {
  std::iota(features_.begin(), features_.end(), 0);
}

const Split& Splitter::find(Samples samples, Tally total, RandomStream& random) {
  total_ = total;
  best_.feature = kLeaf;
  score_to_beat_ = -2.0 * total.weight();  // Below any split's score.
  // As in scikit-learn, the draw goes on for as long as every candidate is constant in the node.
  for (std::size_t first = 0, last = mtry_; last <= features_.size(); first = last++) {
    if (mtry_ < features_.size()) draw_features(first, last, random);
    search(first, last, samples);
    if (best_.feature != kLeaf || !all_constant(first, last, samples)) break;
  }
  return best_;
}

void Splitter::draw_features(std::size_t first, std::size_t last, RandomStream& random) {
  for (std::size_t i = first; i < last; ++i) {
    const auto remaining = static_cast<std::uint32_t>(features_.size() - i);
    std::swap(features_[i], features_[i + random.below(remaining)]);
  }
}

bool Splitter::all_constant(std::size_t first, std::size_t last, Samples samples) const {
  const auto is_constant = [&](const auto& bin_of) {
    const Bin bin = bin_of(samples.first->row);
    return std::all_of(samples.first, samples.last,
                       [&](const Sample& sample) { return bin_of(sample.row) == bin; });
  };
  return std::all_of(features_.data() + first, features_.data() + last,
                     [&](int feature) { return data_.with_bins(feature, is_constant); });
}

void Splitter::search(std::size_t first, std::size_t last, Samples samples) {
  const auto is_narrow = [&](int feature) { return data_.column(feature).is_narrow(); };
  for (; first < last; first += NarrowHistograms::kLanes) {
    const int* features = &features_[first];
    const std::size_t size = std::min(last - first, NarrowHistograms::kLanes);
    if (std::any_of(features, features + size, is_narrow)) {
      narrow_.count(data_, samples, features, size);
    }
    for (std::size_t lane = 0; lane < size; ++lane) {
      const BinnedColumn& column = data_.column(features[lane]);
      Histogram histogram{narrow_[lane].data(), std::max(column.last_bin, kLeastSweep) + 1,
                          nullptr};
      if (!column.is_narrow()) {
        wide_.count(column, samples);
        histogram = {wide_.tallies(), wide_.size(), &wide_};
      }
      if (column.is_factor) {
        search_factor(features[lane], histogram);
      } else {
        search_number(features[lane], histogram);
      }
    }
  }
}

// Moves entries 1 to `last` to the left, one at a time. Returns the last one on the left of the
// best split, or 0 if no split beats the best so far.
template <typename Score>
inline std::size_t Splitter::sweep(const Tally* tallies, std::size_t last, Tally left,
                                   const Score& score_of) {
  std::size_t best = 0;
  for (std::size_t entry = 1; entry <= last; ++entry) {
    left += tallies[entry];
    const auto [numerator, denominator] = score_of(left);
    if (numerator > score_to_beat_ * denominator &&
        std::min(left.rows(), total_.rows() - left.rows()) >= min_leaf_) {
      const double score = numerator / denominator;
      score_to_beat_ = score + kTie * (std::abs(score) + total_.weight());
      best_.left = left;
      best = entry;
    }
  }
  return best;
}

// A score rises as the impurity falls. It comes as a fraction, since few are worth dividing.
inline std::size_t Splitter::sweep(const Tally* tallies, std::size_t last, Tally left) {
  if (criterion_ == Criterion::kEntropy) {
    return sweep(tallies, last, left, [this, total = total_](Tally side) {
      return std::pair(-data_.entropy_risk(side) - data_.entropy_risk(total - side), 1.0);
    });
  }
  const std::int64_t weight = total_.weight();
  const std::int64_t cases = total_.cases();
  return sweep(tallies, last, left, [=](Tally side) {
    const auto excess = static_cast<double>(side.cases() * weight - side.weight() * cases);
    return std::pair(excess * excess,
                     static_cast<double>(side.weight() * (weight - side.weight())));
  });
}

// Missing values are tried on the right, also on their own, and then on the left.
inline void Splitter::search_number(int feature, Histogram histogram) {
  const Tally missing = histogram.tallies[kMissingBin];
  const std::size_t last = histogram.size - (missing.empty() ? 2 : 1);
  if (const std::size_t entry = sweep(histogram.tallies, last, Tally())) {
    keep_number(feature, histogram, entry, missing.empty() && left_is_larger());
  }
  if (missing.empty()) return;
  if (const std::size_t entry = sweep(histogram.tallies, last, missing)) {
    keep_number(feature, histogram, entry, true);
  }
}

void Splitter::keep_number(int feature, Histogram histogram, std::size_t last_left,
                           bool missing_left) {
  std::size_t first_right = last_left + 1;
  while (first_right < histogram.size && histogram.tallies[first_right].empty()) ++first_right;
  const std::vector<double>& values = data_.column(feature).values;
  best_.feature = feature;
  best_.missing_left = missing_left;
  best_.last_left = histogram.bin(last_left);
  best_.threshold = first_right == histogram.size
                        ? std::numeric_limits<double>::infinity()
                        : midpoint(values[best_.last_left], values[histogram.bin(first_right)]);
}

// With two classes, the best subset of levels is a cut in their order by share of cases. Levels
// that the node has not seen go with the larger side.
void Splitter::search_factor(int feature, Histogram histogram) {
  ranked_entries_.clear();
  for (std::size_t entry = 0; entry < histogram.size; ++entry) {
    if (!histogram.tallies[entry].empty()) ranked_entries_.push_back(entry);
  }
  std::sort(ranked_entries_.begin(), ranked_entries_.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(histogram.tallies[a].case_share(), a) <
           std::pair(histogram.tallies[b].case_share(), b);
  });
  ranked_tallies_.resize(1);
  for (const std::size_t entry : ranked_entries_) {
    ranked_tallies_.push_back(histogram.tallies[entry]);
  }
  const std::size_t on_left = sweep(ranked_tallies_.data(), ranked_entries_.size() - 1, Tally());
  if (on_left == 0) return;
  best_.feature = feature;
  best_.missing_left = left_is_larger();
  best_.sides.assign(data_.column(feature).last_bin + 1, best_.missing_left);
  for (std::size_t rank = 0; rank < ranked_entries_.size(); ++rank) {
    best_.sides[histogram.bin(ranked_entries_[rank])] = rank < on_left;
  }
}

}  // namespace difkit::trees
