#include "trees/importance.h"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include "trees/route.h"

namespace difkit::trees {
namespace {

constexpr std::ptrdiff_t kRowsWorthACheckpoint = 4096;

// Scores rows as if one feature had the value of another row, their donor.
class Shuffler {
 public:
  Shuffler(const Tree& tree, const LabelledData& data, Rows rows, RandomStream& random)
      : tree_(tree),
        data_(data),
        shuffled_(data.predictors),
        donors_(data.predictors.rows),
        losses_(data.predictors.rows),
        donated_(data.predictors.rows) {
    Rows donors = rows;
    random.shuffle(donors.begin(), donors.end());
    for (std::size_t i = 0; i < rows.size(); ++i) donors_[rows[i]] = donors[i];
    predict_rows(tree, data.predictors, at_root(tree, rows),
                 [&](Row row, double value) { losses_[row] = loss(row, value); });
  }

  // The rise in the summed loss of the rows at a node, which it reorders.
  double rise(int feature, Arrival at) {
    const double* original = data_.predictors.columns[feature].values;
    for (const Row* row = at.first; row != at.last; ++row) donated_[*row] = original[donors_[*row]];
    double sum = 0;
    shuffled_.columns[feature].values = donated_.data();
    predict_rows(tree_, shuffled_, at,
                 [&](Row row, double value) { sum += loss(row, value) - losses_[row]; });
    shuffled_.columns[feature].values = original;
    return sum;
  }

 private:
  double loss(Row row, double probability) const {
    const double error = probability - data_.is_case[row];
    return error * error;
  }

  const Tree& tree_;
  const LabelledData& data_;
  Predictors shuffled_;
  Rows donors_;
  std::vector<double> losses_;
  std::vector<double> donated_;
};

}  // namespace

std::vector<double> impurity_shares(const Tree& tree, const TrainingData& data,
                                    Criterion criterion) {
  std::vector<double> falls(data.features());
  const auto risk = [&](std::size_t node) { return data.risk(tree.nodes[node].tally, criterion); };
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    const Node& node = tree.nodes[i];
    if (node.is_leaf()) continue;
    falls[node.feature] += std::max(risk(i) - risk(i + 1) - risk(node.right), 0.0);
  }
  const double total = std::accumulate(falls.begin(), falls.end(), 0.0);
  for (double& fall : falls) fall = total > 0 ? fall / total : 0;
  return falls;
}

// A row's path cannot change above its first split on the feature, so it is sent down from there.
std::vector<double> permutation_rises(const Tree& tree, const LabelledData& data, Rows rows,
                                      RandomStream& random, Executor& executor) {
  std::vector<double> rises(data.predictors.columns.size());
  std::vector<int> covered_until(rises.size());
  Shuffler shuffler(tree, data, rows, random);
  route(tree, data.predictors, at_root(tree, rows), [&](const Node& node, const Arrival& at) {
    if (node.is_leaf() || at.node < covered_until[node.feature]) return;
    if (at.last - at.first > kRowsWorthACheckpoint) executor.checkpoint();
    covered_until[node.feature] = at.subtree_end;
    rises[node.feature] += shuffler.rise(node.feature, at) / static_cast<double>(rows.size());
  });
  return rises;
}

}  // namespace difkit::trees
