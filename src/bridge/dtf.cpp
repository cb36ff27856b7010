#include <string>

#include "bridge/convert.h"
#include "dif/measures.h"

using namespace difkit;
using namespace difkit::bridge;

namespace {

Measure as_measure(const std::string& name, const Vector& at) {
  if (name == "focal" || name == "uniform") {
    return [focal = name == "focal"](Comparison& x) { return test_functioning(x, focal); };
  }
  if (name == "difference") return [at](Comparison& x) { return difference_at(x, at); };
  if (name == "cutoff") return [at](Comparison& x) { return cutoff_terms(x, at[0]); };
  if (name == "referral") return referral_gaps;
  if (name == "effects") return item_effects;
  Rcpp::stop("Unknown measure.");
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_measure(const Rcpp::List& model, const Rcpp::NumericMatrix& calibrations,
                                 const std::string& measure, const Rcpp::NumericVector& at,
                                 int nodes, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(model);
  return to_r(measure_each(design, as_scoring(design, model), view_matrix(calibrations), nodes,
                           as_measure(measure, as_vector(at)), executor));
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
