#include "bridge/design_tests.h"
#include "bridge/purification.h"
#include "link/posterior.h"

using namespace difkit;
using namespace difkit::bridge;
using Rcpp::_;

// [[Rcpp::export(rng = false)]]
Rcpp::List core_purify(const Rcpp::List& separate, const Rcpp::NumericVector& critical,
                       int max_rounds) {
  const Design design = as_design(separate);
  const Estimates fits = as_estimates(design, separate);
  const LordResult result = purify(fits, lord_statistic(fits, separate),
                                   as_vector(critical, design.item_count()), max_rounds);
  Rcpp::List rounds;
  for (const LordRound& round : result.rounds) {
    rounds.push_back(Rcpp::List::create(_["statistic"] = to_r(round.statistic),
                                        _["unflagged"] = round.unflagged));
  }
  return Rcpp::List::create(_["rounds"] = rounds, _["outcome"] = to_r(result.outcome));
}

// The posterior of a study's links. `order` lists the items in the order in which they take their
// random numbers. There is a draw for each of `scales`. `columns` has an element for each column of
// the calibration.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_link(const Rcpp::List& study, const Rcpp::IntegerVector& order,
                     const Rcpp::NumericVector& scales, int seed, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(study);
  const LinkSettings settings{as_order(order, design.item_count()), as_vector(scales),
                              design_freedom(study), static_cast<std::uint64_t>(seed),
                              as_settings(study)};
  const LinkPosterior link = link_posterior(as_study(design, study, executor), settings, executor);
  Rcpp::List columns;
  for (Index c = 0; c < design.columns(); ++c) {
    const LinkEvidence& own = link.evidence[c];
    columns.push_back(Rcpp::List::create(_["focal"] = to_r(link.draws[c]),
                                         _["spread"] = to_r(own.spread), _["fair"] = to_r(own.fair),
                                         _["item_mean"] = to_r(own.item_mean),
                                         _["item_error"] = to_r(own.item_error)));
  }
  return Rcpp::List::create(_["converged"] = link.converged,
                            _["nodes"] = static_cast<int>(link.nodes),
                            _["centre"] = to_r(link.centre), _["columns"] = columns);
}

// Moves each column, a group's part of a calibration, to a scale on which its old level t is
// mean + sd * t.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_relink(const Rcpp::List& model, const Rcpp::NumericMatrix& columns,
                                const Rcpp::NumericVector& mean, const Rcpp::NumericVector& sd) {
  const Layout layout = as_layout(model["design"]);
  Matrix moved = view_matrix(columns, layout.rows);
  require(has_size(mean, moved.cols()) && has_size(sd, moved.cols()),
          "Each column needs a mean and an SD.");
  for (int c = 0; c < columns.ncol(); ++c) apply_link(layout, {mean[c], sd[c]}, &moved(0, c));
  return to_r(moved);
}
