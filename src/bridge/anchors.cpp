#include "bridge/convert.h"
#include "dif/draws.h"
#include "dif/lord.h"
#include "dif/subset.h"

using namespace difkit;
using namespace difkit::bridge;
using Rcpp::_;

namespace {

AnchorPrices as_prices(const Rcpp::List& prices) {
  return {as_vector(prices["item"]), as_vector(prices["rival"])};
}

}  // namespace

// `outcome` is a place in the enum Purification, from 1.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_purify(const Rcpp::List& separate, const Rcpp::NumericVector& critical,
                       int max_rounds) {
  const Design design = as_design(separate);
  const LordResult result = purify(as_estimates(design, separate), as_vector(critical), max_rounds);
  Rcpp::List rounds;
  for (const LordRound& round : result.rounds) {
    rounds.push_back(Rcpp::List::create(_["statistic"] = to_r(round.statistic),
                                        _["unflagged"] = round.unflagged,
                                        _["links"] = to_r(round.links)));
  }
  return Rcpp::List::create(_["rounds"] = rounds,
                            _["outcome"] = static_cast<int>(result.outcome) + 1);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_anchor_sets(const Rcpp::List& separate, const Rcpp::List& prices,
                            const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(separate);
  const Estimates fits = as_estimates(design, separate);
  Rcpp::List sets;
  for (const AnchorSet& set : SubsetSearch(fits, as_prices(prices), executor).sets()) {
    sets.push_back(Rcpp::List::create(_["is_anchor"] = set.anchors, _["score"] = set.score));
  }
  return sets;
}

// A calibration per column. With `prices`, the model is the separate fits, and each draw chooses
// its own anchors.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_draws(const Rcpp::List& model, const Rcpp::List& prices, int draws,
                               const Rcpp::IntegerVector& order, int seed,
                               const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(model);
  const Gaussian fit(as_vector(model["estimate"]), view_matrix(model["covariance"]),
                     as_indices(order), seed, executor);
  Rcpp::NumericMatrix result(static_cast<int>(design.rows() * design.group_count()), draws);
  const Eigen::Map<Matrix> out(result.begin(), result.nrow(), draws);
  const Constraints constraints(design, as_anchors(model));
  if (prices.size() == 0) {
    draw_calibrations(design, constraints, fit, nullptr, out, executor);
    return result;
  }
  const Estimates fits = as_estimates(design, model);
  const SubsetSearch search(fits, as_prices(prices), executor);
  const auto reselect = [&](const Calibration& drawn) { return search.reselect(drawn); };
  draw_calibrations(design, constraints, fit, reselect, out, executor);
  return result;
}
