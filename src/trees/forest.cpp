#include "trees/forest.h"

#include <algorithm>
#include <utility>

#include "trees/importance.h"
#include "trees/route.h"

namespace difkit::trees {
namespace {

constexpr std::size_t kTreesPerThread = 32;
constexpr std::size_t kRowsPerBlock = 16384;

// Calls use(first, size) for each batch of trees.
template <typename Use>
void in_batches(std::size_t trees, Executor& executor, const Use& use) {
  const std::size_t batch = kTreesPerThread * executor.threads();
  executor.expect(trees);
  for (std::size_t first = 0; first < trees; first += batch) {
    use(first, std::min(batch, trees - first));
  }
}

std::vector<Tree> read_trees(const StoredForest& forest, std::size_t first, std::size_t size) {
  std::vector<Tree> trees(size);
  for (std::size_t i = 0; i < size; ++i) trees[i] = forest.tree(first + i);
  return trees;
}

Rows rows_left_out(const std::vector<std::uint32_t>& times) {
  Rows rows(times.size());
  std::size_t size = 0;
  for (Row row = 0; row < times.size(); ++row) {
    rows[size] = row;
    size += static_cast<std::size_t>(times[row] == 0);
  }
  rows.resize(size);
  return rows;
}

void add_to(std::vector<double>& sums, const std::vector<double>& terms) {
  for (std::size_t i = 0; i < terms.size(); ++i) sums[i] += terms[i];
}

// A tree with what it adds to the summary. Those are summed in the trees' order, whichever thread
// grew them, so that the sums round the same way.
struct Member {
  Tree tree;
  std::vector<double> importance;
  std::vector<std::pair<Row, double>> out_of_bag;
};

Member grow_member(const TrainingData& data, const Rows& rows, const Settings& settings,
                   RandomStream random, Executor& executor) {
  const auto times = draw_sample(rows.size(), settings.sample_fraction, random);
  Member member;
  member.tree = grow_tree(data, rows, times, settings, random, executor);
  member.importance = impurity_shares(member.tree, data, settings.criterion);
  Rows unseen = rows_left_out(times);
  member.out_of_bag.reserve(unseen.size());
  predict_rows(member.tree, data, at_root(member.tree, unseen),
               [&](Row row, double value) { member.out_of_bag.emplace_back(row, value); });
  return member;
}

}  // namespace

ForestSummary grow_forest(const TrainingData& data, const Settings& settings, std::size_t size,
                          std::uint64_t seed, const TreeSink& sink, Executor& executor) {
  const Rows rows = row_range(0, data.rows());
  ForestSummary summary{std::vector<double>(data.rows()), std::vector<double>(data.features())};
  std::vector<double> votes(data.rows());
  in_batches(size, executor, [&](std::size_t first, std::size_t batch) {
    std::vector<Member> members(batch);
    executor.for_each(batch, [&](std::size_t i) {
      members[i] = grow_member(data, rows, settings, RandomStream(seed, first + i), executor);
      executor.advance();
    });
    for (std::size_t i = 0; i < batch; ++i) {
      sink(first + i, members[i].tree);
      add_to(summary.importance, members[i].importance);
      for (const auto& [row, value] : members[i].out_of_bag) {
        summary.out_of_bag[row] += value;
        ++votes[row];
      }
    }
  });
  for (const Row row : rows) summary.out_of_bag[row] /= votes[row];
  return summary;
}

std::vector<double> predict(const StoredForest& forest, const Predictors& predictors,
                            Executor& executor) {
  const std::size_t threads = executor.threads();
  const std::size_t blocks = (predictors.rows / (kRowsPerBlock * threads) + 1) * threads;
  std::vector<double> sums(predictors.rows);
  in_batches(forest.size, executor, [&](std::size_t first, std::size_t batch) {
    const std::vector<Tree> trees = read_trees(forest, first, batch);
    executor.for_each(blocks, [&](std::size_t block) {
      for (const Tree& tree : trees) {
        executor.checkpoint();
        Rows rows = row_range(sums.size() * block / blocks, sums.size() * (block + 1) / blocks);
        predict_rows(tree, predictors, at_root(tree, rows),
                     [&](Row row, double value) { sums[row] += value; });
      }
    });
    executor.advance(batch);
  });
  for (double& sum : sums) sum /= static_cast<double>(forest.size);
  return sums;
}

std::vector<double> permutation_importance(const StoredForest& forest, const LabelledData& data,
                                           double sample_fraction, std::uint64_t seed,
                                           Executor& executor) {
  const std::size_t rows = data.predictors.rows;
  std::vector<double> sums(data.predictors.columns.size());
  in_batches(forest.size, executor, [&](std::size_t first, std::size_t batch) {
    const std::vector<Tree> trees = read_trees(forest, first, batch);
    std::vector<std::vector<double>> rises(batch);
    executor.for_each(batch, [&](std::size_t i) {
      RandomStream random(seed, first + i);
      Rows unseen = sample_fraction > 0 ? rows_left_out(draw_sample(rows, sample_fraction, random))
                                        : row_range(0, rows);
      rises[i] = permutation_rises(trees[i], data, std::move(unseen), random, executor);
      executor.advance();
    });
    for (const auto& rise : rises) add_to(sums, rise);
  });
  for (double& sum : sums) sum /= static_cast<double>(forest.size);
  return sums;
}

}  // namespace difkit::trees
