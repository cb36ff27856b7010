#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "numeric/executor.h"
#include "numeric/random.h"
#include "trees/training_data.h"
#include "trees/tree.h"

namespace difkit::trees {

// The limits that can be applied to a tree after it has grown.
struct Limits {
  int max_depth;
  int min_split;
  double ccp_alpha;
};

struct Settings {
  Criterion criterion;
  Limits limits;
  int min_leaf;
  std::size_t mtry;
  double sample_fraction;  // 0 takes every row once, as a single tree does.
};

// How often each of `size` rows is in a tree's sample. It takes the first numbers of the tree's
// stream, so a seed is enough to recover the rows that a tree has not seen.
std::vector<std::uint32_t> draw_sample(std::size_t size, double fraction, RandomStream& random);

// Grows and prunes a tree in which rows[i] counts times[i] times.
Tree grow_tree(const TrainingData& data, const Rows& rows, const std::vector<std::uint32_t>& times,
               const Settings& settings, RandomStream& random, Executor& executor);

}  // namespace difkit::trees
