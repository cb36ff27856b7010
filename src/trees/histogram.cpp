#include "trees/histogram.h"

#include <utility>

namespace difkit::trees {
namespace {

using Lane = NarrowHistograms::Lane;
constexpr std::size_t kWord = 64;

template <std::size_t... kLane>
void count_lanes(const TrainingData& data, Samples samples, const int* features, Lane* lanes,
                 std::index_sequence<kLane...>) {
  const std::array<const std::uint8_t*, sizeof...(kLane)> bins{data.narrow_bins() +
                                                               features[kLane]...};
  const std::size_t stride = data.features();
  ((lanes[kLane] = Lane()), ...);
  for (const Sample& sample : samples) {
    const Tally tally = sample.tally;
    const std::size_t row = sample.row * stride;
    ((lanes[kLane][bins[kLane][row]] += tally), ...);
  }
}

// Picks the loop that is unrolled for `size` lanes.
template <std::size_t kSize>
void count_up_to(const TrainingData& data, Samples samples, const int* features, std::size_t size,
                 Lane* lanes) {
  if (size == kSize) {
    count_lanes(data, samples, features, lanes, std::make_index_sequence<kSize>());
  } else if constexpr (kSize > 1) {
    count_up_to<kSize - 1>(data, samples, features, size, lanes);
  }
}

// Calls use(position) for each set bit, lowest first, and clears the word.
template <typename Use>
void drain_bits(std::uint64_t& word, const Use& use) {
  for (std::uint64_t bits = std::exchange(word, 0); bits != 0; bits &= bits - 1) {
    use(static_cast<std::size_t>(__builtin_ctzll(bits)));
  }
}

std::uint64_t bit(std::size_t position) { return std::uint64_t{1} << (position % kWord); }

}  // namespace

void NarrowHistograms::count(const TrainingData& data, Samples samples, const int* features,
                             std::size_t size) {
  count_up_to<kLanes>(data, samples, features, size, lanes_.data());
}

WideHistogram::WideHistogram(Bin last_bin)
    : by_bin_(last_bin + 1),
      occupied_bins_(last_bin / kWord + 1),
      occupied_words_(last_bin / (kWord * kWord) + 1),
      tallies_(last_bin + 1),
      bins_(last_bin + 1) {}

void WideHistogram::count(const BinnedColumn& column, Samples samples) {
  occupied_bins_[0] = occupied_words_[0] = bit(kMissingBin);
  for (const Sample& sample : samples) {
    const Bin bin = column.bins[sample.row];
    by_bin_[bin] += sample.tally;
    occupied_bins_[bin / kWord] |= bit(bin);
    occupied_words_[bin / (kWord * kWord)] |= bit(bin / kWord);
  }
  size_ = 0;
  for (std::size_t group = 0; group <= column.last_bin / (kWord * kWord); ++group) {
    drain_bits(occupied_words_[group], [&](std::size_t word) { collect(group * kWord + word); });
  }
}

void WideHistogram::collect(std::size_t word) {
  std::size_t size = size_;
  drain_bits(occupied_bins_[word], [&](std::size_t position) {
    const std::size_t bin = word * kWord + position;
    bins_[size] = static_cast<Bin>(bin);
    tallies_[size++] = std::exchange(by_bin_[bin], Tally());
  });
  size_ = size;
}

}  // namespace difkit::trees
