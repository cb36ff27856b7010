#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "bridge/require.h"
#include "bridge/runtime.h"
#include "trees/forest.h"
#include "trees/tuning.h"

namespace {

using namespace difkit::trees;
using difkit::Executor;
using namespace difkit::bridge;

constexpr int kNoLimit = std::numeric_limits<int>::max();

// What is checked with this may come from a saved model.
void require_sound(bool sound) { require(sound, "The model is damaged."); }

// Checked rather than coerced, since the result must not be a temporary copy.
template <int kType>
Rcpp::Vector<kType> typed(SEXP vector) {
  require_sound(TYPEOF(vector) == kType);
  return Rcpp::Vector<kType>(vector);
}

template <int kType>
Rcpp::Vector<kType> part(const Rcpp::List& list, const char* name) {
  require_sound(list.containsElementNamed(name));
  return typed<kType>(list[name]);
}

Predictors as_predictors(const Rcpp::List& data) {
  const auto columns = part<VECSXP>(data, "columns");
  const auto levels = part<INTSXP>(data, "levels");
  require_sound(columns.size() > 0 && has_size(levels, columns.size()));
  require_sound(all_within(levels, 0, kNoLimit));
  Predictors predictors{{}, static_cast<std::size_t>(Rf_xlength(columns[0]))};
  for (R_xlen_t i = 0; i < columns.size(); ++i) {
    const auto values = typed<REALSXP>(columns[i]);
    const Column column{values.begin(), levels[i]};
    require_sound(has_size(values, predictors.rows));
    require_sound(!column.is_factor() || all_within(values, 0, column.levels));
    predictors.columns.push_back(column);
  }
  return predictors;
}

LabelledData as_labelled(const Rcpp::List& data) {
  const auto is_case = part<LGLSXP>(data, "is_case");
  LabelledData labelled{as_predictors(data), {is_case.begin(), is_case.end()}};
  require_sound(has_size(is_case, labelled.predictors.rows) && all_within(is_case, 0, 1));
  return labelled;
}

TrainingData as_training(const Rcpp::List& data, Executor& executor) {
  LabelledData labelled = as_labelled(data);
  require(labelled.predictors.rows > 0, "There are no rows to learn from.");
  return {std::move(labelled), executor};
}

Limits checked(const Limits& limits) {
  require(limits.max_depth >= 1 && limits.min_split >= 2 && limits.ccp_alpha >= 0,
          "A limit is out of range.");
  return limits;
}

// Takes a list from R's `core_settings()`.
Settings as_settings(const Rcpp::List& settings, const TrainingData& data) {
  const int min_leaf = settings["min_leaf"];
  const int mtry = settings["mtry"];
  const double sample_fraction = settings["sample_fraction"];
  require(min_leaf >= 1 && mtry >= 1 && static_cast<std::size_t>(mtry) <= data.features() &&
              sample_fraction >= 0 && sample_fraction <= 1,
          "A setting is out of range.");
  return {Rcpp::as<bool>(settings["use_entropy"]) ? Criterion::kEntropy : Criterion::kGini,
          checked({settings["max_depth"], settings["min_split"], settings["ccp_alpha"]}), min_leaf,
          static_cast<std::size_t>(mtry), sample_fraction};
}

std::vector<Limits> as_grid(const Rcpp::List& limits) {
  const Rcpp::IntegerVector max_depth = limits["max_depth"];
  const Rcpp::IntegerVector min_split = limits["min_split"];
  const Rcpp::NumericVector ccp_alpha = limits["ccp_alpha"];
  require(has_size(min_split, max_depth.size()) && has_size(ccp_alpha, max_depth.size()),
          "The limits differ in length.");
  std::vector<Limits> grid;
  for (R_xlen_t i = 0; i < max_depth.size(); ++i) {
    grid.push_back(checked({max_depth[i], min_split[i], ccp_alpha[i]}));
  }
  return grid;
}

Rows as_rows(const Rcpp::IntegerVector& positions, const TrainingData& data) {
  require(all_within(positions, 1, static_cast<double>(data.rows())), "There is no such row.");
  Rows rows(positions.begin(), positions.end());
  for (Row& row : rows) --row;
  return rows;
}

std::vector<Trial> as_trials(const Rcpp::List& trials, const TrainingData& data) {
  std::vector<Trial> result;
  for (const Rcpp::List trial : trials) {
    result.push_back({as_rows(trial["train"], data), as_rows(trial["test"], data),
                      as_settings(trial["settings"], data)});
    require(!result.back().train.empty(), "There are no rows to learn from.");
  }
  return result;
}

std::vector<int> as_sizes(const Rcpp::IntegerVector& sizes) {
  require(sizes.size() > 0 && sizes[0] >= 1 && std::is_sorted(sizes.begin(), sizes.end()),
          "A forest's sizes must ascend from 1 or more.");
  return {sizes.begin(), sizes.end()};
}

template <int kType, typename Get>
Rcpp::Vector<kType> by_node(const Tree& tree, const Get& get) {
  Rcpp::Vector<kType> values = Rcpp::no_init(static_cast<R_xlen_t>(tree.nodes.size()));
  std::transform(tree.nodes.begin(), tree.nodes.end(), values.begin(), get);
  return values;
}

// Features and nodes count from 1 in R, where a leaf's feature is 0.
Rcpp::List wrap_tree(const Tree& tree) {
  return Rcpp::List::create(
      Rcpp::_["feature"] = by_node<INTSXP>(tree, [](const Node& x) { return x.feature + 1; }),
      Rcpp::_["right"] = by_node<INTSXP>(tree, [](const Node& x) { return x.right + 1; }),
      Rcpp::_["value"] = by_node<REALSXP>(tree, [](const Node& x) { return x.value; }),
      Rcpp::_["missing_left"] = by_node<RAWSXP>(tree, [](const Node& x) { return x.missing_left; }),
      Rcpp::_["sides"] = Rcpp::RawVector(tree.sides.begin(), tree.sides.end()));
}

Tree as_tree(SEXP stored, const Predictors& predictors) {
  const auto parts = typed<VECSXP>(stored);
  const auto feature = part<INTSXP>(parts, "feature");
  const auto right = part<INTSXP>(parts, "right");
  const auto value = part<REALSXP>(parts, "value");
  const auto missing_left = part<RAWSXP>(parts, "missing_left");
  const auto sides = part<RAWSXP>(parts, "sides");
  const R_xlen_t size = feature.size();
  require_sound(right.size() == size && value.size() == size && missing_left.size() == size);
  require_sound(all_within(sides, 0, 1));
  Tree tree{std::vector<Node>(size), {sides.begin(), sides.end()}};
  for (R_xlen_t i = 0; i < size; ++i) {
    require_sound(feature[i] >= 0 && right[i] >= 0 && missing_left[i] <= 1);
    tree.nodes[i] = {feature[i] - 1, right[i] - 1, value[i], missing_left[i] != 0, Tally()};
  }
  require_sound(is_sound(tree, predictors));
  return tree;
}

StoredForest as_forest(SEXP stored, const Predictors& predictors) {
  const auto trees = typed<VECSXP>(stored);
  require_sound(trees.size() > 0);
  return {static_cast<std::size_t>(trees.size()), [trees, &predictors](std::size_t i) {
            return as_tree(trees[static_cast<R_xlen_t>(i)], predictors);
          }};
}

}  // namespace

// A single tree is a forest of one. `n` and `cases` count the rows in the first tree's nodes.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_grow_trees(const Rcpp::List& data, const Rcpp::List& settings, int size, int seed,
                           const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const TrainingData training = as_training(data, executor);
  require(size >= 1, "There must be a tree.");
  Rcpp::List trees(size);
  Rcpp::IntegerVector n;
  Rcpp::IntegerVector cases;
  const auto keep = [&](std::size_t i, const Tree& tree) {
    trees[static_cast<R_xlen_t>(i)] = wrap_tree(tree);
    if (i > 0) return;
    n = by_node<INTSXP>(tree, [](const Node& x) { return x.tally.weight(); });
    cases = by_node<INTSXP>(tree, [](const Node& x) { return x.tally.cases(); });
  };
  const auto summary =
      grow_forest(training, as_settings(settings, training), size, seed, keep, executor);
  return Rcpp::List::create(Rcpp::_["trees"] = trees, Rcpp::_["n"] = n, Rcpp::_["cases"] = cases,
                            Rcpp::_["out_of_bag"] = summary.out_of_bag,
                            Rcpp::_["importance"] = summary.importance);
}

// [[Rcpp::export(rng = false)]]
std::vector<double> core_predict_trees(const Rcpp::RObject& trees, const Rcpp::List& data,
                                       const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Predictors predictors = as_predictors(data);
  return predict(as_forest(trees, predictors), predictors, executor);
}

// [[Rcpp::export(rng = false)]]
std::vector<double> core_permutation_importance(const Rcpp::RObject& trees, const Rcpp::List& data,
                                                double sample_fraction, int seed,
                                                const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const LabelledData labelled = as_labelled(data);
  require_sound(sample_fraction >= 0 && sample_fraction <= 1 && seed >= 0);
  return permutation_importance(as_forest(trees, labelled.predictors), labelled, sample_fraction,
                                seed, executor);
}

// For each trial, its tree's accuracy under each row of `limits`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_try_limits(const Rcpp::List& data, const Rcpp::List& trials,
                           const Rcpp::List& limits, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const TrainingData training = as_training(data, executor);
  const std::vector<Trial> tasks = as_trials(trials, training);
  const std::vector<Limits> grid = as_grid(limits);
  std::vector<std::vector<double>> accuracies(tasks.size());
  executor.expect(tasks.size());
  executor.for_each(tasks.size(), [&](std::size_t i) {
    accuracies[i] = accuracy_by_limits(training, tasks[i], grid, executor);
    executor.advance();
  });
  return Rcpp::wrap(accuracies);
}

// For each trial, a matrix of probabilities: its test rows by its forest's `sizes`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_try_sizes(const Rcpp::List& data, const Rcpp::List& trials,
                          const std::vector<int>& seeds, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const TrainingData training = as_training(data, executor);
  const std::vector<Trial> tasks = as_trials(trials, training);
  require(has_size(seeds, tasks.size()), "Each trial needs a seed.");
  std::vector<std::vector<int>> sizes;
  for (const Rcpp::List trial : trials) {
    sizes.push_back(as_sizes(trial["sizes"]));
    executor.expect(sizes.back().back());
  }
  std::vector<std::vector<double>> predictions(tasks.size());
  executor.for_each(tasks.size(), [&](std::size_t i) {
    predictions[i] = predictions_by_size(training, tasks[i], sizes[i], seeds[i], executor);
  });
  Rcpp::List matrices(trials.size());
  for (R_xlen_t i = 0; i < trials.size(); ++i) {
    matrices[i] = Rcpp::NumericMatrix(static_cast<int>(tasks[i].test.size()),
                                      static_cast<int>(sizes[i].size()), predictions[i].begin());
  }
  return matrices;
}
