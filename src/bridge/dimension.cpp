#include <vector>

#include "bridge/runtime.h"
#include "dimension/components.h"
#include "dimension/correlations.h"

namespace {

using Numbers = std::vector<double>;

// Takes a list from R's `item_margin()` for each item.
std::vector<difkit::dimension::Margin> read_margins(const Rcpp::List& margins) {
  std::vector<difkit::dimension::Margin> items;
  for (const Rcpp::List margin : margins) {
    items.push_back(
        {Rcpp::as<std::vector<int>>(margin["codes"]),
         Rcpp::as<Numbers>(margin["people"]),
         {Rcpp::as<Numbers>(margin["thresholds"]), Rcpp::as<Numbers>(margin["below"])}});
  }
  return items;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List core_polychoric(const Rcpp::RawMatrix& codes, const std::vector<double>& counts,
                           const Rcpp::List& margins, const Rcpp::List& runtime) {
  auto executor = difkit::bridge::make_executor(runtime);
  const auto result = difkit::dimension::correlate(codes.begin(), codes.nrow(), counts,
                                                   read_margins(margins), executor);
  const int items = codes.ncol();
  return Rcpp::List::create(
      Rcpp::Named("values") = Rcpp::NumericMatrix(items, items, result.values.begin()),
      Rcpp::Named("people") = Rcpp::NumericMatrix(items, items, result.people.begin()),
      Rcpp::Named("filled") = Rcpp::LogicalMatrix(items, items, result.filled.begin()));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_components(const std::vector<double>& correlations,
                           const std::vector<double>& pair_people, const Rcpp::List& margins,
                           double people, int replications, int seed, const Rcpp::List& runtime) {
  namespace dimension = difkit::dimension;
  auto executor = difkit::bridge::make_executor(runtime);
  const auto items = read_margins(margins);
  const Numbers chance =
      dimension::chance_eigenvalues(items, people, pair_people, replications, seed, executor);
  return Rcpp::List::create(
      Rcpp::Named("eigenvalues") = dimension::eigenvalues(correlations, items.size()),
      Rcpp::Named("map") = dimension::average_partials(correlations, items.size(), executor),
      Rcpp::Named("chance") = Rcpp::NumericMatrix(items.size(), replications, chance.begin()));
}
