#include "trees/tuning.h"

#include "trees/prune.h"
#include "trees/route.h"

namespace difkit::trees {
namespace {

Tree grow_for(const TrainingData& data, const Trial& trial, RandomStream random,
              Executor& executor) {
  executor.checkpoint();
  const auto times = draw_sample(trial.train.size(), trial.settings.sample_fraction, random);
  return grow_tree(data, trial.train, times, trial.settings, random, executor);
}

// How many of the rows that reach each node it would get right as a leaf. A tie is a non-case.
std::vector<int> hits_by_node(const Tree& tree, const TrainingData& data, Rows rows) {
  std::vector<int> hits(tree.nodes.size());
  route(tree, data, at_root(tree, rows), [&](const Node& node, const Arrival& at) {
    const bool verdict = node.tally.cases() > node.tally.non_cases();
    for (const Row* row = at.first; row != at.last; ++row) {
      hits[at.node] += static_cast<int>(data.is_case(*row) == verdict);
    }
  });
  return hits;
}

int total_hits(const Tree& tree, const std::vector<std::uint8_t>& leaves, std::vector<int> hits) {
  for (std::size_t i = hits.size(); i-- > 0;) {
    if (leaves[i] == 0) hits[i] = hits[i + 1] + hits[tree.nodes[i].right];
  }
  return hits[0];
}

}  // namespace

std::vector<double> accuracy_by_limits(const TrainingData& data, const Trial& trial,
                                       const std::vector<Limits>& grid, Executor& executor) {
  const Tree tree = grow_for(data, trial, RandomStream(0, 0), executor);
  const Pruner pruner(tree, data, trial.settings.criterion);
  const std::vector<int> hits = hits_by_node(tree, data, trial.test);
  std::vector<double> accuracies;
  accuracies.reserve(grid.size());
  for (const Limits& limits : grid) {
    executor.checkpoint();
    accuracies.push_back(total_hits(tree, pruner.leaves(limits), hits) /
                         static_cast<double>(trial.test.size()));
  }
  return accuracies;
}

std::vector<double> predictions_by_size(const TrainingData& data, const Trial& trial,
                                        const std::vector<int>& sizes, std::uint64_t seed,
                                        Executor& executor) {
  std::vector<double> sums(data.rows());
  std::vector<double> predictions;
  predictions.reserve(sizes.size() * trial.test.size());
  int grown = 0;
  for (const int size : sizes) {
    for (; grown < size; ++grown) {
      const Tree tree = grow_for(data, trial, RandomStream(seed, grown), executor);
      Rows rows = trial.test;
      predict_rows(tree, data, at_root(tree, rows),
                   [&](Row row, double value) { sums[row] += value; });
      executor.advance();
    }
    for (const Row row : trial.test) predictions.push_back(sums[row] / size);
  }
  return predictions;
}

}  // namespace difkit::trees
