#pragma once

#include <cstddef>
#include <cstdint>

namespace difkit::trees {

// Three counts in one word, so that a histogram takes one addition for each row and predictor.
// `weight` and `cases` count a row as often as the bootstrap drew it. `rows` counts it once.
class Tally {
  static constexpr int kBits = 21;

 public:
  static constexpr std::size_t kMax = (std::size_t{1} << kBits) - 1;

  Tally() = default;

  // One row, drawn `times` times.
  Tally(std::uint64_t times, bool is_case)
      : word_(1 | (times << kBits) | ((times * static_cast<std::uint64_t>(is_case)) << 2 * kBits)) {
  }

  int rows() const { return static_cast<int>(word_ & kMax); }
  int weight() const { return static_cast<int>((word_ >> kBits) & kMax); }
  int cases() const { return static_cast<int>(word_ >> 2 * kBits); }
  int non_cases() const { return weight() - cases(); }

  bool empty() const { return word_ == 0; }
  bool pure() const { return cases() == 0 || non_cases() == 0; }
  double case_share() const { return static_cast<double>(cases()) / weight(); }

  Tally& operator+=(Tally other) {
    word_ += other.word_;
    return *this;
  }

  friend Tally operator-(Tally whole, Tally part) {
    whole.word_ -= part.word_;
    return whole;
  }

 private:
  std::uint64_t word_ = 0;
};

}  // namespace difkit::trees
