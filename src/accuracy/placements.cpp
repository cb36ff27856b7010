#include "accuracy/placements.h"

#include <algorithm>
#include <vector>

namespace difkit::accuracy {
namespace {

// Cells 2k and 2k + 1 hold the non-cases and the cases of cohort k. Cohort 0 is those with none.
std::size_t cell_of(const RankedPeople& people, std::size_t row) {
  const int cohort = people.cohort[row];
  const std::size_t known = cohort >= 1 && cohort <= people.cohorts ? cohort : 0;
  return 2 * known + (people.is_case[row] != 0 ? 1 : 0);
}

std::size_t end_of_tie(const RankedPeople& people, std::size_t first) {
  std::size_t last = first + 1;
  while (last < people.rows && people.score[last] == people.score[first]) ++last;
  return last;
}

// Gives each row the people of the other class who lie below it, and returns each cell's people.
std::vector<double> count_below(const RankedPeople& people, double* below) {
  std::vector<double> seen(2 * (static_cast<std::size_t>(people.cohorts) + 1));
  for (std::size_t first = 0, last = 0; first < people.rows; first = last) {
    last = end_of_tie(people, first);
    for (std::size_t row = first; row < last; ++row) below[row] = seen[cell_of(people, row) ^ 1U];
    for (std::size_t row = first; row < last; ++row) {
      seen[cell_of(people, row)] += people.counts == nullptr ? 1 : people.counts[row];
    }
    for (std::size_t row = first; row < last; ++row) {
      below[row] = (below[row] + seen[cell_of(people, row) ^ 1U]) / 2;
    }
  }
  return seen;
}

}  // namespace

void place(const RankedPeople& people, double* placements) {
  const std::vector<double> totals = count_below(people, placements);
  // A line for each cell, since a branch on the outcome could not be predicted.
  std::vector<double> intercepts(totals.size());
  std::vector<double> slopes(totals.size());
  for (std::size_t cell = 2; cell < totals.size(); ++cell) {
    if (totals[cell ^ 1U] == 0) continue;
    intercepts[cell] = cell % 2 == 1 ? 0 : totals[cell ^ 1U];
    slopes[cell] = cell % 2 == 1 ? 1 : -1;
  }
  for (std::size_t row = 0; row < people.rows; ++row) {
    const std::size_t cell = cell_of(people, row);
    placements[row] =
        (intercepts[cell] + slopes[cell] * placements[row]) / std::max(totals[cell ^ 1U], 1.0);
  }
}

}  // namespace difkit::accuracy
