#include "dimension/indicators.h"

#include <algorithm>

namespace difkit::dimension {
namespace {

using Word = std::uint64_t;

[[gnu::always_inline]] inline std::size_t count_shared(const Word* a, const Word* b,
                                                       std::size_t words) {
  std::size_t count = 0;
  for (std::size_t w = 0; w < words; ++w) count += __builtin_popcountll(a[w] & b[w]);
  return count;
}

#ifdef __x86_64__
// The instruction that counts bits is not in the baseline that R compiles for.
[[gnu::target("popcnt")]] std::size_t count_with_popcnt(const Word* a, const Word* b,
                                                        std::size_t words) {
  return count_shared(a, b, words);
}
#endif

std::size_t shared_rows(const Word* a, const Word* b, std::size_t words) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("popcnt")) return count_with_popcnt(a, b, words);
#endif
  return count_shared(a, b, words);
}

}  // namespace

Indicators::Indicators(std::size_t rows, std::size_t categories, std::size_t initial)
    : words_(rows / 64 + 1),
      categories_(categories),
      initial_(initial),
      bits_((categories + 1) * words_) {
  Word* first = &bits_[initial * words_];
  std::fill_n(first, words_ - 1, ~Word{0});
  first[words_ - 1] = (Word{1} << (rows % 64)) - 1;
}

void Indicators::tabulate(const Indicators& other, double people,
                          std::vector<double>& table) const {
  auto cell = table.begin();
  for (std::size_t r = 0; r < categories_; ++r) {
    for (std::size_t c = 0; c < other.categories_; ++c) {
      const std::size_t rows = shared_rows(&bits_[r * words_], &other.bits_[c * words_], words_);
      *cell++ += people * static_cast<double>(rows);
    }
  }
}

}  // namespace difkit::dimension
