#include <string>
#include <vector>

#include "bridge/convert.h"
#include "dif/draws.h"
#include "dif/measures.h"

using namespace difkit;
using namespace difkit::bridge;

namespace {

// An anchor from outside the test adds nothing to the total.
Scoring total_scoring(const Design& design, const Rcpp::List& model) {
  const Rcpp::LogicalVector summed = Rcpp::List(model["design"])["summed"];
  Scoring scoring = as_scoring(design, model);
  for (auto& items : scoring) {
    for (Index j = 0; j < design.item_count(); ++j) {
      if (summed[j] == 0) items[j].clear();
    }
  }
  return scoring;
}

// A measure, whose values fall into equally long parts with these names.
struct NamedMeasure {
  Measure measure;
  std::vector<std::string> parts;
};

NamedMeasure named_dtf(bool over_focal_group) {
  return {[=](Comparison& x) { return test_functioning(x, over_focal_group); }, {"sDTF", "uDTF"}};
}

NamedMeasure named_effects() {
  return {item_effects, {"signed", "unsigned", "standardised", "crosses"}};
}

NamedMeasure named_cutoff_terms(const Rcpp::List& rule) {
  const Rule own{rule["points"], rule["higher"]};
  return {[own](Comparison& x) { return cutoff_terms(x, own); },
          {"theta_reference", "theta_focal", "sDTF_at_reference", "sDTF_at_focal", "referral_gap",
           "sensitivity_gap", "specificity_gap", "positive_rate"}};
}

Rcpp::NumericMatrix with_part_names(const Matrix& values, const std::vector<std::string>& parts) {
  Rcpp::NumericMatrix result = to_r(values);
  Rcpp::CharacterVector names(result.nrow());
  for (int row = 0; row < result.nrow(); ++row)
    names[row] = parts[row * parts.size() / names.size()];
  Rcpp::rownames(result) = names;
  return result;
}

// For each measure, a matrix with named rows and a column per draw. `job` holds the `model`, the
// focal `group`, the draws of the `reference` and the `focal` group, the `nodes` and the `runtime`.
Rcpp::List measure_draws(const Rcpp::List& job, const std::vector<NamedMeasure>& named) {
  Executor executor = make_executor(job["runtime"]);
  const Design design = as_design(job["model"]);
  const PairDraws draws{Rcpp::as<int>(job["group"]) - 1, view_columns(design, job["reference"]),
                        view_columns(design, job["focal"])};
  if (draws.reference.cols() != draws.focal.cols()) Rcpp::stop("The draws do not pair up.");
  std::vector<Measure> measures;
  measures.reserve(named.size());
  for (const NamedMeasure& each : named) measures.push_back(each.measure);
  const std::vector<Matrix> values =
      measure_each(design, total_scoring(design, job["model"]), draws, Rcpp::as<int>(job["nodes"]),
                   measures, executor);
  Rcpp::List result;
  for (std::size_t m = 0; m < named.size(); ++m) {
    result.push_back(with_part_names(values[m], named[m].parts));
  }
  return result;
}

}  // namespace

// A calibration per column, from the normal approximation to the fit.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_draws(const Rcpp::List& model, int draws, const Rcpp::IntegerVector& order,
                               int seed, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(model);
  const Gaussian fit(as_vector(model["estimate"]), view_matrix(model["covariance"]),
                     as_indices(order), seed, executor);
  Rcpp::NumericMatrix result(static_cast<int>(design.rows() * design.group_count()), draws);
  draw_calibrations(design, Constraints(design, as_sharing(model)), fit,
                    {result.begin(), result.nrow(), draws}, executor);
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_dtf(const Rcpp::List& job, bool over_focal_group) {
  return measure_draws(job, {named_dtf(over_focal_group)});
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_dtf_curve(const Rcpp::List& job, const Rcpp::NumericVector& theta) {
  const auto curve = [at = as_vector(theta)](Comparison& x) { return difference_at(x, at); };
  return measure_draws(job, {{curve, {"sDTF"}}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_item_effects(const Rcpp::List& job) {
  return measure_draws(job, {named_effects()});
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_referral_gaps(const Rcpp::List& job) {
  return measure_draws(job, {{referral_gaps, {"referral_gap", "positive_rate"}}});
}

// `rule` holds the cut-off in `points`, and whether `higher` totals are positive.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_cutoff_terms(const Rcpp::List& job, const Rcpp::List& rule) {
  return measure_draws(job, {named_cutoff_terms(rule)});
}

// All that a fit holds, from one evaluation of each draw's curves. `rule` may be empty.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_fit_measures(const Rcpp::List& job, const Rcpp::List& rule) {
  std::vector<NamedMeasure> measures{named_dtf(true), named_effects()};
  if (rule.size() > 0) measures.push_back(named_cutoff_terms(rule));
  return measure_draws(job, measures);
}

// Trait levels by items: the expected points in one group.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_item_curves(const Rcpp::List& model, int group,
                                     const Rcpp::NumericVector& theta) {
  const Design design = as_design(model);
  const Scoring scoring = as_scoring(design, model);
  TestCurves curves(design, scoring, group - 1, 0);
  curves.evaluate(view_matrix(model["calibration"]), as_vector(theta));
  Matrix expected(theta.size(), design.item_count());
  for (Index j = 0; j < design.item_count(); ++j) expected.col(j) = curves.expected_item(j);
  return to_r(expected);
}

// For each item, the points that it can add to the total in one group, as in Outcome.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_outcomes(const Rcpp::List& model, int group) {
  const Scoring scoring = as_scoring(as_design(model), model);
  Rcpp::List result;
  for (const std::vector<Outcome>& outcomes : scoring[group - 1]) {
    std::vector<int> points;
    std::vector<int> category;
    std::vector<double> share;
    for (const Outcome& outcome : outcomes) {
      points.push_back(static_cast<int>(outcome.points));
      category.push_back(static_cast<int>(outcome.category));
      share.push_back(outcome.share);
    }
    result.push_back(Rcpp::List::create(Rcpp::_["points"] = points, Rcpp::_["category"] = category,
                                        Rcpp::_["share"] = share));
  }
  return result;
}
