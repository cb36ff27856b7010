#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "numeric/executor.h"
#include "trees/grow.h"

namespace difkit::trees {

// Trees pass to and from the caller a batch at a time, on the calling thread, so that a large
// forest is never held twice.
using TreeSink = std::function<void(std::size_t, const Tree&)>;

struct StoredForest {
  std::size_t size;
  std::function<Tree(std::size_t)> tree;
};

struct ForestSummary {
  // Each row's probability from the trees that left it out, or NaN.
  std::vector<double> out_of_bag;
  std::vector<double> importance;  // Each feature's share of a tree's fall in impurity, summed.
};

// Tree t draws from stream t of the seed, so a smaller forest is a prefix of a larger one.
ForestSummary grow_forest(const TrainingData& data, const Settings& settings, std::size_t size,
                          std::uint64_t seed, const TreeSink& sink, Executor& executor);

// Each row's probability, averaged over the trees.
std::vector<double> predict(const StoredForest& forest, const Predictors& predictors,
                            Executor& executor);

// How much a tree's Brier score rises when a feature is shuffled among the rows that the tree has
// not seen, averaged over the trees. With a sample fraction of 0, it has seen none of them.
std::vector<double> permutation_importance(const StoredForest& forest, const LabelledData& data,
                                           double sample_fraction, std::uint64_t seed,
                                           Executor& executor);

}  // namespace difkit::trees
