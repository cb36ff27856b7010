#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

#include "bridge/runtime.h"
#include "trees/forest.h"
#include "trees/tuning.h"

namespace {

using namespace difkit::trees;
using difkit::Executor;
using difkit::bridge::make_executor;

// R turns this exception into its message about a damaged model.
void require(bool sound) {
  if (!sound) throw std::domain_error("The model is damaged.");
}

// Checked rather than coerced, since the result must not be a temporary copy.
template <int kType>
Rcpp::Vector<kType> typed(SEXP vector) {
  require(TYPEOF(vector) == kType);
  return Rcpp::Vector<kType>(vector);
}

Predictors as_predictors(const Rcpp::List& data) {
  const auto columns = typed<VECSXP>(data["columns"]);
  const auto levels = typed<INTSXP>(data["levels"]);
  require(columns.size() > 0 && columns.size() == levels.size());
  Predictors predictors{{}, static_cast<std::size_t>(Rf_xlength(columns[0]))};
  for (R_xlen_t i = 0; i < columns.size(); ++i) {
    const auto values = typed<REALSXP>(columns[i]);
    const Column column{values.begin(), levels[i]};
    const auto is_level = [&](double value) { return value >= 0 && value <= column.levels; };
    require(static_cast<std::size_t>(values.size()) == predictors.rows);
    require(!column.is_factor() || std::all_of(values.begin(), values.end(), is_level));
    predictors.columns.push_back(column);
  }
  return predictors;
}

LabelledData as_labelled(const Rcpp::List& data) {
  const auto is_case = typed<LGLSXP>(data["is_case"]);
  LabelledData labelled{as_predictors(data), {is_case.begin(), is_case.end()}};
  require(labelled.is_case.size() == labelled.predictors.rows);
  return labelled;
}

Settings as_settings(const Rcpp::List& settings) {
  const bool entropy = Rcpp::as<std::string>(settings["criterion"]) == "entropy";
  return {entropy ? Criterion::kEntropy : Criterion::kGini,
          {settings["max_depth"], settings["min_split"], settings["ccp_alpha"]},
          settings["min_leaf"],
          Rcpp::as<std::size_t>(settings["mtry"]),
          settings["sample_fraction"]};
}

Rows as_rows(const Rcpp::IntegerVector& positions) {
  Rows rows(positions.begin(), positions.end());
  for (Row& row : rows) --row;
  return rows;
}

std::vector<Trial> as_trials(const Rcpp::List& trials) {
  std::vector<Trial> result;
  for (const Rcpp::List trial : trials) {
    result.push_back(
        {as_rows(trial["train"]), as_rows(trial["test"]), as_settings(trial["settings"])});
  }
  return result;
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
  require(parts.size() == 5);
  const auto feature = typed<INTSXP>(parts[0]);
  const auto right = typed<INTSXP>(parts[1]);
  const auto value = typed<REALSXP>(parts[2]);
  const auto missing_left = typed<RAWSXP>(parts[3]);
  const auto sides = typed<RAWSXP>(parts[4]);
  const R_xlen_t size = feature.size();
  require(right.size() == size && value.size() == size && missing_left.size() == size);
  Tree tree{std::vector<Node>(size), {sides.begin(), sides.end()}};
  for (R_xlen_t i = 0; i < size; ++i) {
    require(feature[i] >= 0 && right[i] >= 0);
    tree.nodes[i] = {feature[i] - 1, right[i] - 1, value[i], missing_left[i] != 0, Tally()};
  }
  require(is_sound(tree, predictors));
  return tree;
}

StoredForest as_forest(SEXP stored, const Predictors& predictors) {
  const auto trees = typed<VECSXP>(stored);
  require(trees.size() > 0);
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
  const TrainingData training(as_labelled(data), executor);
  Rcpp::List trees(size);
  Rcpp::IntegerVector n;
  Rcpp::IntegerVector cases;
  const auto keep = [&](std::size_t i, const Tree& tree) {
    trees[static_cast<R_xlen_t>(i)] = wrap_tree(tree);
    if (i > 0) return;
    n = by_node<INTSXP>(tree, [](const Node& x) { return x.tally.weight(); });
    cases = by_node<INTSXP>(tree, [](const Node& x) { return x.tally.cases(); });
  };
  const auto summary = grow_forest(training, as_settings(settings), size, seed, keep, executor);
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
  require(sample_fraction >= 0 && sample_fraction <= 1);
  return permutation_importance(as_forest(trees, labelled.predictors), labelled, sample_fraction,
                                seed, executor);
}

// For each trial, its tree's accuracy under each row of `limits`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_try_limits(const Rcpp::List& data, const Rcpp::List& trials,
                           const Rcpp::List& limits, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const TrainingData training(as_labelled(data), executor);
  const std::vector<Trial> tasks = as_trials(trials);
  const Rcpp::IntegerVector max_depth = limits["max_depth"];
  const Rcpp::IntegerVector min_split = limits["min_split"];
  const Rcpp::NumericVector ccp_alpha = limits["ccp_alpha"];
  std::vector<Limits> grid;
  for (R_xlen_t i = 0; i < max_depth.size(); ++i) {
    grid.push_back({max_depth[i], min_split[i], ccp_alpha[i]});
  }
  std::vector<std::vector<double>> accuracies(tasks.size());
  executor.expect(tasks.size());
  executor.for_each(tasks.size(), [&](std::size_t i) {
    accuracies[i] = accuracy_by_limits(training, tasks[i], grid, executor);
    executor.advance();
  });
  return Rcpp::wrap(accuracies);
}

// For each trial, the test rows' probabilities at each of its forest's `sizes`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_try_sizes(const Rcpp::List& data, const Rcpp::List& trials,
                          const std::vector<int>& seeds, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const TrainingData training(as_labelled(data), executor);
  const std::vector<Trial> tasks = as_trials(trials);
  std::vector<std::vector<int>> sizes;
  for (const Rcpp::List trial : trials) {
    sizes.push_back(Rcpp::as<std::vector<int>>(trial["sizes"]));
    executor.expect(sizes.back().back());
  }
  std::vector<std::vector<double>> predictions(tasks.size());
  executor.for_each(tasks.size(), [&](std::size_t i) {
    predictions[i] = predictions_by_size(training, tasks[i], sizes[i], seeds[i], executor);
  });
  return Rcpp::wrap(predictions);
}
