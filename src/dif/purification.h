#pragma once

#include <algorithm>
#include <vector>

namespace difkit {

enum class Purification { kStable, kCycle, kExhausted, kOutOfRounds };

// `round` tests every item against a set of anchors, and returns those that it does not flag. They
// are the next round's anchors. After the first round there are at most `max_rounds` more.
template <typename Round>
Purification purify_anchors(const std::vector<bool>& start, int max_rounds, const Round& round) {
  std::vector<std::vector<bool>> tried{start};
  while (true) {
    const std::vector<bool> next = round(tried.back());
    if (next == tried.back()) return Purification::kStable;
    if (std::count(next.begin(), next.end(), true) < 2) return Purification::kExhausted;
    if (std::count(tried.begin(), tried.end(), next) > 0) return Purification::kCycle;
    if (static_cast<int>(tried.size()) > max_rounds) return Purification::kOutOfRounds;
    tried.push_back(next);
  }
}

}  // namespace difkit
