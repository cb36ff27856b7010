#include <algorithm>
#include <vector>

#include "bridge/dtf.h"
#include "remedy/forms.h"
#include "remedy/totals.h"

using namespace difkit;
using namespace difkit::bridge;

namespace {

// The subsets of more would not fit in memory.
constexpr std::size_t kMostForAllForms = 20;

GroupDraws as_group_draws(const Design& design, const Scoring& scoring, const Rcpp::List& job) {
  GroupDraws group{as_pair_draws(design, job), as_points(job["people"], 2 * design.covariates),
                   as_grid(design, job["nodes"])};
  require(group.count() > 0, "There must be a draw.");
  for (Index j = 0; j < design.item_count(); ++j) {
    require(scoring[group.draws.sides.focal][j].empty() ==
                scoring[group.draws.sides.reference][j].empty(),
            "The groups must have taken the same items.");
  }
  return group;
}

// The fewest items that hold the kept ones, and one from each subscale.
Index fewest_items(const FormRules& rules) {
  auto fewest = static_cast<Index>(rules.kept.size());
  for (Index s = 0; s < rules.subscales; ++s) {
    const auto is_in = [&](Index j) { return rules.subscale[j] == s; };
    if (std::any_of(rules.kept.begin(), rules.kept.end(), is_in)) continue;
    require(std::any_of(rules.free.begin(), rules.free.end(), is_in), "A subscale has no items.");
    ++fewest;
  }
  return fewest;
}

// In R an item's `subscale` is 0 for none.
FormRules as_rules(const Design& design, const Rcpp::List& list) {
  const Index items = design.item_count();
  FormRules rules;
  rules.kept = as_indices(list["kept"], items);
  rules.free = as_indices(list["free"], items);
  std::vector<Index> all = rules.kept;
  all.insert(all.end(), rules.free.begin(), rules.free.end());
  std::sort(all.begin(), all.end());
  require(std::adjacent_find(all.begin(), all.end()) == all.end(), "An item is listed twice.");

  const Rcpp::IntegerVector subscale = list["subscale"];
  require(has_size(subscale, items) && all_within(subscale, 0, static_cast<double>(items)),
          "Each item is in one subscale, or none.");
  for (const int place : subscale) rules.subscale.push_back(place - 1);
  rules.subscales = *std::max_element(subscale.begin(), subscale.end());

  const Rcpp::IntegerVector sizes = list["sizes"];
  rules.sizes.assign(sizes.begin(), sizes.end());
  rules.loss = list["loss"];
  require(std::is_sorted(sizes.begin(), sizes.end()) && rules.loss >= 0 &&
              all_within(sizes, static_cast<double>(fewest_items(rules)),
                         static_cast<double>(all.size())),
          "Each size must have a form.");
  return rules;
}

Rcpp::List forms_to_r(const std::vector<Form>& forms) {
  Rcpp::List items;
  std::vector<double> mean_squares;
  for (const Form& form : forms) {
    items.push_back(Rcpp::LogicalVector(form.items.begin(), form.items.end()));
    mean_squares.push_back(form.mean_square);
  }
  return Rcpp::List::create(Rcpp::_["items"] = items, Rcpp::_["mean_square"] = mean_squares);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_equivalent_totals(const Rcpp::List& job) {
  return measure_draws(job, {equivalent_totals()});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_own_totals(const Rcpp::List& job) {
  return measure_draws(job, {own_totals()});
}

// `reference` and each of `groups` are jobs. `rules` has the fields of FormRules, the `least` and
// `share` of FormProblem, and whether the search is `exhaustive`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_short_forms(const Rcpp::List& reference, const Rcpp::List& groups,
                            const Rcpp::List& rules) {
  Executor executor = make_executor(reference["runtime"]);
  const Design design = as_design(reference["model"]);
  const Scoring scoring = total_scoring(design, reference["model"]);
  FormProblem problem{design,
                      scoring,
                      as_group_draws(design, scoring, reference),
                      {},
                      as_rules(design, rules),
                      rules["least"],
                      rules["share"]};
  require(groups.size() > 0, "There must be a group.");
  for (const auto& job : groups) problem.groups.push_back(as_group_draws(design, scoring, job));
  if (!Rcpp::as<bool>(rules["exhaustive"]))
    return forms_to_r(search_by_exchange(problem, executor));
  require(problem.rules.free.size() <= kMostForAllForms, "There are too many forms to try.");
  return forms_to_r(search_all_forms(problem, executor));
}
