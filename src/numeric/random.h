#pragma once

#include <cmath>
#include <cstdint>
#include <iterator>
#include <utility>

namespace difkit {

// A SplitMix64 stream for one unit of work (a tree, a draw), so that threads never change a result.
// The distributions of <random> are avoided because they differ between standard libraries.
class RandomStream {
 public:
  RandomStream(std::uint64_t seed, std::uint64_t unit) : state_(mix(mix(seed + kStep) + unit)) {}

  std::uint64_t bits() { return mix(state_ += kStep); }

  // In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  // In 0 to bound - 1.
  std::uint32_t below(std::uint32_t bound) {
    return static_cast<std::uint32_t>(((bits() >> 32) * bound) >> 32);
  }

  // Standard normal, by Marsaglia's polar method, which yields two at a time.
  double normal() {
    if (std::exchange(has_spare_, false)) return spare_;
    while (true) {
      const double u = 2 * uniform() - 1;
      const double v = 2 * uniform() - 1;
      const double radius = u * u + v * v;
      if (radius >= 1 || radius == 0) continue;
      const double scale = std::sqrt(-2 * std::log(radius) / radius);
      spare_ = v * scale;
      has_spare_ = true;
      return u * scale;
    }
  }

  template <typename Iterator>
  void shuffle(Iterator first, Iterator last) {
    for (auto left = static_cast<std::uint32_t>(std::distance(first, last)); left > 1; --left) {
      std::swap(first[left - 1], first[below(left)]);
    }
  }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  std::uint64_t state_;
  double spare_ = 0;
  bool has_spare_ = false;
};

}  // namespace difkit
