#pragma once

#include <cstdint>
#include <vector>

#include "irt/design.h"
#include "numeric/executor.h"

namespace difkit {

// The people of one pattern who are in one cluster.
struct Member {
  int pattern;
  int cluster;
  double weight;
};

// The patterns of all groups, in memory that the caller owns.
struct PatternView {
  const std::uint8_t* categories;  // Pattern by pattern.
  const int* group;                // From 1.
  const double* weight;            // The summed weights of a pattern's people.
  const double* squared_weight;    // Their summed squares. Null without sampling weights.
  const double* covariates;        // Pattern by pattern.
  Index count;
  std::vector<Member> members;  // Empty without clusters.
};

// An answer to an item. "No answer" is one more category, after the item's last.
struct Cell {
  Index item;
  Index category;
};

// One group's patterns. Each lists only the cells in which it departs from the most common answer,
// which makes every pass over the data sparse, whatever the item family and the missing answers.
struct Sample {
  std::vector<Vector> tally;    // Per item: the weight of each category.
  std::vector<Index> baseline;  // Per item: its most common category.
  std::vector<Cell> cells;      // The other answers that occur, by item.

  std::vector<std::uint16_t> departures;  // Indices into `cells`, ascending within a pattern.
  std::vector<std::size_t> starts;        // Of each pattern's departures, and their end.
  std::vector<double> weight;
  std::vector<double> squared_weight;  // Empty without sampling weights.
  Matrix covariates;                   // A column per pattern.
  std::vector<int> source;             // Each pattern's place in the PatternView.

  // With clusters: those that hold any of the group, and the parts of each pattern that are in
  // them.
  struct Part {
    int cluster;  // Its place in `clusters`.
    double share;
  };
  std::vector<int> clusters;
  std::vector<Part> parts;
  std::vector<std::size_t> part_starts;

  double total_weight = 0;
  double weight_unit = 1;  // sum(w^2) / sum(w): the weight that carries one person's information.

  Index size() const { return static_cast<Index>(weight.size()); }
  Index cell_count() const { return static_cast<Index>(cells.size()); }
  const std::uint16_t* begin(Index pattern) const { return departures.data() + starts[pattern]; }
  const std::uint16_t* end(Index pattern) const { return begin(pattern + 1); }

  // Writes a pattern's category for every item.
  void read_answers(Index pattern, std::vector<Index>& answers) const {
    answers = baseline;
    for (const std::uint16_t* cell = begin(pattern); cell != end(pattern); ++cell) {
      answers[cells[*cell].item] = cells[*cell].category;
    }
  }
};

std::vector<Sample> split_by_group(const Design& design, const PatternView& patterns,
                                   Executor& executor);

// Every `stride`-th pattern, weighted up to stand for the rest.
Sample thin(const Sample& sample, Index stride);

}  // namespace difkit
