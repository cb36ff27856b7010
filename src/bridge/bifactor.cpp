#include "bridge/convert.h"
#include "dimension/clusters.h"

using namespace difkit;
using namespace difkit::bridge;

namespace {

dimension::Observed as_observed(const Rcpp::List& pairs) {
  const auto values = view_matrix(pairs["values"]);
  require(values.rows() > 0 && values.rows() == values.cols(), "Correlations must be square.");
  return {values, view_matrix(pairs["precision"], values.rows(), values.rows())};
}

}  // namespace

// `pairs` holds correlations as `values`, and their `precision`. Sets are of items' places.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_clusters(const Rcpp::List& pairs, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  Rcpp::List result;
  for (const std::vector<Index>& set : dimension::find_clusters(as_observed(pairs), executor)) {
    result.push_back(as_places(set));
  }
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_bifactor(const Rcpp::List& pairs, const Rcpp::List& sets) {
  const dimension::Observed observed = as_observed(pairs);
  dimension::ItemSets places;
  for (const Rcpp::IntegerVector set : sets) {
    require(set.size() > 1, "A set needs two items.");
    places.push_back(as_indices(set, observed.size()));
  }
  const dimension::Bifactor fit = dimension::fit_bifactor(observed, places);
  return Rcpp::List::create(Rcpp::_["general"] = to_r(fit.general),
                            Rcpp::_["specific"] = to_r(fit.specific));
}
