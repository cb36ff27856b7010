#include "bridge/convert.h"
#include "dif/lord.h"
#include "link/posterior.h"

using namespace difkit;
using namespace difkit::bridge;
using Rcpp::_;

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

// The posterior of the link between a study's two groups. `order` lists the items in the order in
// which they take their random numbers.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_link(const Rcpp::List& pair, const Rcpp::IntegerVector& order, int draws, int seed,
                     const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(pair);
  const Rcpp::List control = pair["control"];
  const NewtonSettings search{control["tolerance"], control["max_iterations"], true};
  const LinkPosterior link = link_posterior(
      as_study(design, pair, executor),
      {as_indices(order), draws, static_cast<std::uint64_t>(seed), search}, executor);
  return Rcpp::List::create(
      _["converged"] = link.converged, _["nodes"] = static_cast<int>(link.nodes),
      _["centre"] = to_r(link.centre), _["reference"] = to_r(link.reference),
      _["focal"] = to_r(link.focal), _["spread"] = to_r(link.spread), _["fair"] = to_r(link.fair),
      _["item_mean"] = to_r(link.item_mean), _["item_error"] = to_r(link.item_error));
}

// Moves each column, a group's part of a calibration, to a scale on which its old level t is
// mean + sd * t.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_relink(const Rcpp::List& model, const Rcpp::NumericMatrix& columns,
                                const Rcpp::NumericVector& mean, const Rcpp::NumericVector& sd) {
  const Design design = as_design(model);
  Matrix moved = view_columns(design, columns);
  if (columns.ncol() != mean.size() || mean.size() != sd.size()) {
    Rcpp::stop("Each column needs a mean and an SD.");
  }
  for (int c = 0; c < columns.ncol(); ++c) apply_link(design, {mean[c], sd[c]}, &moved(0, c));
  return to_r(moved);
}
