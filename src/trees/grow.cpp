#include "trees/grow.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "trees/prune.h"
#include "trees/splitter.h"

namespace difkit::trees {
namespace {

constexpr std::size_t kWorkBetweenCheckpoints = std::size_t{1} << 20;

class Grower {
 public:
  Grower(const TrainingData& data, const Settings& settings, RandomStream& random,
         Executor& executor)
      : data_(data),
        settings_(settings),
        random_(random),
        executor_(executor),
        splitter_(data, settings.criterion, settings.min_leaf, settings.mtry) {}

  Tree grow(const Rows& rows, const std::vector<std::uint32_t>& times) {
    waiting_.push_back({kNoParent, 0, 0, load(rows, times)});
    tree_.nodes.reserve(samples_[0].size() / 2);
    while (!waiting_.empty()) {
      Branch branch = waiting_.back();
      waiting_.pop_back();
      if (branch.right_of != kNoParent) {
        tree_.nodes[branch.right_of].right = static_cast<int>(tree_.nodes.size());
      }
      while (add_node(branch)) {
      }
    }
    return std::move(tree_);
  }

 private:
  static constexpr int kNoParent = -1;

  // A node to be. Its samples start at `first`, in the buffer of its depth's parity.
  struct Branch {
    int right_of;
    int depth;
    int first;
    Tally tally;
  };

  Tally load(const Rows& rows, const std::vector<std::uint32_t>& times) {
    samples_[0].resize(rows.size());
    std::size_t size = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      samples_[0][size] = {Tally(times[i], data_.is_case(rows[i])), rows[i]};
      size += static_cast<std::size_t>(times[i] > 0);
    }
    for (auto& buffer : samples_) buffer.resize(size);
    Tally total;
    for (const Sample& sample : samples_[0]) total += sample.tally;
    return total;
  }

  bool may_split(const Branch& branch) const {
    const int rows = branch.tally.rows();
    return !branch.tally.pure() && branch.depth < settings_.limits.max_depth &&
           rows >= settings_.limits.min_split && rows / 2 >= settings_.min_leaf;
  }

  Samples samples_of(const Branch& branch) const {
    const Sample* first = samples_[branch.depth % 2].data() + branch.first;
    return {first, first + branch.tally.rows()};
  }

  // Adds the branch's node. If that splits, the branch becomes its left child.
  bool add_node(Branch& branch) {
    Node& node = tree_.nodes.emplace_back();
    node.tally = branch.tally;
    node.value = branch.tally.case_share();
    if (!may_split(branch)) return false;
    count_work(branch.tally.rows() * settings_.mtry);
    const Split& split = splitter_.find(samples_of(branch), branch.tally, random_);
    if (split.feature == kLeaf) return false;

    record(split, node);
    const Branch left{kNoParent, branch.depth + 1, branch.first, split.left};
    const Branch right{static_cast<int>(tree_.nodes.size()) - 1, left.depth,
                       left.first + left.tally.rows(), branch.tally - left.tally};
    if (may_split(left) || may_split(right)) divide(branch, split);
    waiting_.push_back(right);
    branch = left;
    return true;
  }

  void record(const Split& split, Node& node) {
    node.feature = split.feature;
    node.missing_left = split.missing_left;
    node.value = split.threshold;
    if (!data_.column(split.feature).is_factor) return;
    node.value = static_cast<double>(tree_.sides.size());
    tree_.sides.insert(tree_.sides.end(), split.sides.begin(), split.sides.end());
  }

  void divide(const Branch& branch, const Split& split) {
    data_.with_bins(split.feature, [&](const auto& bin_of) {
      if (data_.column(split.feature).is_factor) {
        move_down(branch, split, [&](Row row) { return split.sides[bin_of(row)] != 0; });
        return;
      }
      // The missing bin wraps round to the top unless it goes left.
      const Bin first = split.missing_left ? kMissingBin : kMissingBin + 1;
      const Bin span = split.last_left - first;
      move_down(branch, split, [=](Row row) { return bin_of(row) - first <= span; });
    });
  }

  // Keeps the rows in order, so that later passes read memory forwards.
  template <typename GoesLeft>
  void move_down(const Branch& branch, const Split& split, const GoesLeft& goes_left) {
    Sample* out = samples_[(branch.depth + 1) % 2].data() + branch.first;
    std::size_t left = 0;
    std::size_t right = split.left.rows();
    for (const Sample& sample : samples_of(branch)) {
      const auto is_left = static_cast<std::size_t>(goes_left(sample.row));
      out[right + ((left - right) & -is_left)] = sample;
      left += is_left;
      right += 1 - is_left;
    }
  }

  void count_work(std::size_t work) {
    work_ += work;
    if (work_ < kWorkBetweenCheckpoints) return;
    work_ = 0;
    executor_.checkpoint();
  }

  const TrainingData& data_;
  const Settings& settings_;
  RandomStream& random_;
  Executor& executor_;
  Splitter splitter_;
  std::array<std::vector<Sample>, 2> samples_;
  std::vector<Branch> waiting_;
  Tree tree_;
  std::size_t work_ = 0;
};

}  // namespace

std::vector<std::uint32_t> draw_sample(std::size_t size, double fraction, RandomStream& random) {
  std::vector<std::uint32_t> times(size, fraction > 0 ? 0 : 1);
  if (fraction <= 0 || size == 0) return times;
  const auto draws = std::max(std::lround(fraction * static_cast<double>(size)), 1L);
  for (long i = 0; i < draws; ++i) ++times[random.below(static_cast<std::uint32_t>(size))];
  return times;
}

Tree grow_tree(const TrainingData& data, const Rows& rows, const std::vector<std::uint32_t>& times,
               const Settings& settings, RandomStream& random, Executor& executor) {
  Tree tree = Grower(data, settings, random, executor).grow(rows, times);
  if (settings.limits.ccp_alpha == 0) return tree;
  return prune(tree, Pruner(tree, data, settings.criterion).leaves(settings.limits));
}

}  // namespace difkit::trees
