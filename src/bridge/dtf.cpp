#include "bridge/dtf.h"

#include <string>
#include <vector>

#include "bridge/convert.h"
#include "dif/diagnosis.h"
#include "dif/draws.h"
#include "dif/measures.h"
#include "numeric/gaussian.h"

using namespace difkit;
using namespace difkit::bridge;

namespace difkit::bridge {

// An anchor from outside the test adds nothing to the total.
Scoring total_scoring(const Design& design, const Rcpp::List& model) {
  const Rcpp::LogicalVector summed = Rcpp::List(model["design"])["summed"];
  require(has_size(summed, design.item_count()), "Each item is in the total, or is not.");
  Scoring scoring = as_scoring(design, model);
  for (auto& items : scoring) {
    for (Index j = 0; j < design.item_count(); ++j) {
      if (summed[j] == 0) items[j].clear();
    }
  }
  return scoring;
}

Rule as_rule(const Rcpp::List& rule) { return {rule["points"], rule["higher"]}; }

PairDraws as_pair_draws(const Design& design, const Rcpp::List& job) {
  const auto focal = view_matrix(job["focal"], design.rows);
  return {{as_index(job["reference_group"], design.group_count()),
           as_index(job["group"], design.group_count())},
          view_matrix(job["reference"], design.rows, focal.cols()),
          focal,
          view_matrix(job["effects"], design.rows * design.covariates, focal.cols())};
}

WeightedPoints as_points(const Rcpp::List& people, Index size) {
  const auto points = view_matrix(people["points"], size);
  require(points.cols() > 0, "There must be someone.");
  return {points, as_vector(people["weights"], points.cols())};
}

Rcpp::NumericMatrix with_part_names(const std::vector<Matrix>& values,
                                    const std::vector<Measure>& measures) {
  std::vector<std::string> names;
  for (std::size_t m = 0; m < measures.size(); ++m) {
    const std::size_t run = values[m].rows() / measures[m].parts.size();
    for (const std::string& part : measures[m].parts) names.insert(names.end(), run, part);
  }
  Rcpp::NumericMatrix result(static_cast<int>(names.size()), static_cast<int>(values[0].cols()));
  Eigen::Map<Matrix> all(result.begin(), result.nrow(), result.ncol());
  Span rows;
  for (const Matrix& own : values) {
    rows = {rows.end(), own.rows()};
    rows.rows_of(all) = own;
  }
  Rcpp::rownames(result) = Rcpp::wrap(names);
  return result;
}

// A matrix with named rows and a column per draw. `job` is from R's `measure_job()`.
Rcpp::NumericMatrix measure_draws(const Rcpp::List& job, const std::vector<Measure>& measures) {
  Executor executor = make_executor(job["runtime"]);
  const Design design = as_design(job["model"]);
  const std::vector<Matrix> values =
      measure_each(design, total_scoring(design, job["model"]), as_pair_draws(design, job),
                   as_points(job["people"], 2 * design.covariates), as_grid(design, job["nodes"]),
                   measures, executor);
  return with_part_names(values, measures);
}

}  // namespace difkit::bridge

// From the normal approximation to the fit: for each column of the calibration, a column per draw.
// Each of `scales` multiplies one draw's deviation.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_draws(const Rcpp::List& model, const Rcpp::NumericVector& scales,
                      const Rcpp::IntegerVector& order, int seed, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(model);
  const ParameterMap map(design, as_sharing(design, model));
  const Rcpp::List estimates = model["estimates"];
  const Gaussian fit(as_vector(estimates["free"], map.size()),
                     view_matrix(estimates["covariance"], map.size(), map.size()),
                     as_order(order, map.size()), seed, executor);
  const Vector scale = as_vector(scales);
  const auto draw = [&](Index number) { return map.expand(fit.draw(number, scale[number])); };
  Rcpp::List result;
  for (const Matrix& column : draw_calibrations(design, scale.size(), draw, executor))
    result.push_back(to_r(column));
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_condense(const Rcpp::List& people, const Rcpp::NumericVector& trait) {
  const WeightedPoints few = condense(as_points(people, trait.size()), as_vector(trait));
  return Rcpp::List::create(Rcpp::_["points"] = to_r(few.points),
                            Rcpp::_["weights"] = to_r(few.weights));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_dtf(const Rcpp::List& job, bool over_focal_group) {
  return measure_draws(job, {test_functioning(over_focal_group)});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_dtf_curve(const Rcpp::List& job, const Rcpp::NumericVector& theta) {
  return measure_draws(job, {difference_at(as_vector(theta))});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_item_effects(const Rcpp::List& job) {
  return measure_draws(job, {item_effects()});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_referral_gaps(const Rcpp::List& job) {
  return measure_draws(job, {referral_gaps()});
}

// `rule` holds the cut-off in `points`, and whether `higher` totals are positive.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_cutoff_terms(const Rcpp::List& job, const Rcpp::List& rule) {
  return measure_draws(job, {cutoff_terms(as_rule(rule))});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_referrals(const Rcpp::List& job, const Rcpp::List& rule) {
  return measure_draws(job, {referrals(as_rule(rule))});
}

// `people` has the focal group's cases and non-cases, by their total in points.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_diagnosis_gaps(const Rcpp::List& job, int least,
                                        const Rcpp::NumericMatrix& people) {
  require(people.nrow() > 0 && all_within(people, 0, 1e12), "People are counted by their total.");
  return measure_draws(job, {gaps_by_diagnosis(least, view_matrix(people, people.nrow(), 2))});
}

// All that a fit holds, from one evaluation of each draw's curves. `rule` may be empty.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_fit_measures(const Rcpp::List& job, const Rcpp::List& rule) {
  std::vector<Measure> measures{test_functioning(true), item_effects()};
  if (rule.size() > 0) measures.push_back(cutoff_terms(as_rule(rule)));
  return measure_draws(job, measures);
}

// Trait levels by items: the expected points in one group, at the covariates' means.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_item_curves(const Rcpp::List& model, int group,
                                     const Rcpp::NumericVector& theta) {
  const Design design = as_design(model);
  const Scoring scoring = as_scoring(design, model);
  const Calibration calibration = as_calibration(design, model);
  const Index own = as_index(group, design.group_count());
  TestCurves curves(design, scoring, own, 0);
  curves.evaluate(calibration.col(own), calibration.col(0), as_vector(theta));
  Matrix expected(theta.size(), design.item_count());
  for (Index j = 0; j < design.item_count(); ++j) expected.col(j) = curves.expected_item(j);
  return to_r(expected);
}

// For each item, the points that it can add to the total in one group, as in Outcome. A category is
// a score from 0, and NA stands for any.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_outcomes(const Rcpp::List& model, int group) {
  const Design design = as_design(model);
  const Scoring scoring = as_scoring(design, model);
  Rcpp::List result;
  for (const std::vector<Outcome>& outcomes : scoring[as_index(group, design.group_count())]) {
    std::vector<int> points;
    std::vector<int> category;
    std::vector<double> share;
    for (const Outcome& outcome : outcomes) {
      const bool any = outcome.category == Outcome::kAnyCategory;
      points.push_back(static_cast<int>(outcome.points));
      category.push_back(any ? NA_INTEGER : static_cast<int>(outcome.category));
      share.push_back(outcome.share);
    }
    result.push_back(Rcpp::List::create(Rcpp::_["points"] = points, Rcpp::_["category"] = category,
                                        Rcpp::_["share"] = share));
  }
  return result;
}
