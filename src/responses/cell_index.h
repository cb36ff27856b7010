#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace difkit::responses {

// Numbers the distinct cells of a column in order of appearance. Cells are compared by their bits,
// so one table serves integers, doubles and pointers to interned text.
class CellIndex {
 public:
  // Callers stop adding at this size, which keeps the table sparse and its probes short.
  static constexpr int kCapacity = 512;

  CellIndex() {
    numbers_.fill(kFree);
    small_numbers_.fill(kFree);
  }

  // Most answers are small integers, which need no hashing.
  int number_of(int cell) {
    if (static_cast<unsigned>(cell) >= kSmall) return number_of<int>(cell);
    if (small_numbers_[cell] == kFree) small_numbers_[cell] = size_++;
    return small_numbers_[cell];
  }

  template <typename Cell>
  int number_of(Cell cell) {
    std::uint64_t key = 0;
    std::memcpy(&key, &cell, sizeof(Cell));  // NOLINT(bugprone-sizeof-expression)
    std::size_t slot = (key * 0x9E3779B97F4A7C15ULL) >> (64 - kSlotBits);
    while (numbers_[slot] != kFree) {
      if (keys_[slot] == key) return numbers_[slot];
      slot = (slot + 1) % kSlots;
    }
    keys_[slot] = key;
    return numbers_[slot] = size_++;
  }

 private:
  static constexpr unsigned kSmall = 128;
  static constexpr int kSlotBits = 10;
  static constexpr std::size_t kSlots = std::size_t{1} << kSlotBits;
  static constexpr int kFree = -1;

  std::array<std::uint64_t, kSlots> keys_{};
  std::array<int, kSlots> numbers_{};
  std::array<int, kSmall> small_numbers_{};
  int size_ = 0;
};

}  // namespace difkit::responses
