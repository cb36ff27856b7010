#include <numeric>
#include <vector>

#include "bridge/require.h"
#include "bridge/runtime.h"
#include "bridge/sampling.h"
#include "dimension/components.h"
#include "dimension/correlations.h"

namespace {

using namespace difkit::bridge;
using difkit::dimension::Margin;
using Numbers = std::vector<double>;

constexpr double kMostPeople = 0x1p53;  // Beyond it, a double does not count exactly.

// Takes a list from R's `item_margin()`.
Margin as_margin(const Rcpp::List& margin) {
  Margin item{Rcpp::as<std::vector<int>>(margin["codes"]),
              Rcpp::as<Numbers>(margin["people"]),
              {Rcpp::as<Numbers>(margin["thresholds"]), Rcpp::as<Numbers>(margin["below"])}};
  const std::size_t categories = item.codes.size();
  require(categories >= 2 && all_within(item.codes, 0, 254), "A margin needs two codes below 255.");
  require(has_size(item.people, categories) && all_within(item.people, 0, kMostPeople) &&
              has_size(item.thresholds.at, categories - 1) &&
              has_size(item.thresholds.below, categories - 1),
          "A margin does not match its codes.");
  return item;
}

std::vector<Margin> as_margins(const Rcpp::List& margins) {
  std::vector<Margin> items;
  for (const Rcpp::List margin : margins) items.push_back(as_margin(margin));
  return items;
}

void require_people(const std::vector<Margin>& items, double people) {
  for (const Margin& item : items) {
    const double answers = std::accumulate(item.people.begin(), item.people.end(), 0.0);
    // Sums of weights carry rounding errors.
    require(people >= 1 && answers <= people * (1 + 1e-7),
            "An item has more answers than there are people.");
  }
}

Rcpp::List to_r(const difkit::dimension::Correlations& result, int items) {
  return Rcpp::List::create(
      Rcpp::Named("values") = Rcpp::NumericMatrix(items, items, result.values.begin()),
      Rcpp::Named("people") = Rcpp::NumericMatrix(items, items, result.people.begin()),
      Rcpp::Named("precision") = Rcpp::NumericMatrix(items, items, result.precision.begin()),
      Rcpp::Named("filled") = Rcpp::LogicalMatrix(items, items, result.filled.begin()));
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List core_polychoric(const Rcpp::RawMatrix& codes, const std::vector<double>& counts,
                           const Rcpp::List& margins, const Rcpp::List& runtime) {
  auto executor = make_executor(runtime);
  require(has_size(margins, codes.ncol()), "The margins do not match the columns.");
  require_counts(counts, codes.nrow());
  require(all_within(counts, 0, kMostPeople), "A count is out of range.");
  const auto result = difkit::dimension::correlate(codes.begin(), codes.nrow(), counts,
                                                   as_margins(margins), executor);
  return to_r(result, codes.ncol());
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_weighted_polychoric(const Rcpp::RawMatrix& codes, const Rcpp::List& sampling,
                                    const Rcpp::List& margins, const Rcpp::List& runtime) {
  auto executor = make_executor(runtime);
  require(has_size(margins, codes.ncol()), "The margins do not match the columns.");
  const auto result = difkit::dimension::correlate(
      codes.begin(), as_sampling(sampling, codes.nrow()), as_margins(margins), executor);
  return to_r(result, codes.ncol());
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_components(const std::vector<double>& correlations,
                           const std::vector<double>& pair_people, const Rcpp::List& margins,
                           double people, int replications, int seed, const Rcpp::List& runtime,
                           int design_df = 0) {
  namespace dimension = difkit::dimension;
  auto executor = make_executor(runtime);
  const auto items = as_margins(margins);
  const std::size_t cells = items.size() * items.size();
  require(items.size() >= 2 && has_size(correlations, cells) && has_size(pair_people, cells),
          "The matrices do not match the margins.");
  require_people(items, people);
  require(design_df >= 0, "The degrees of freedom are negative.");
  require(replications >= 1, "There must be a replication.");
  const Numbers chance = dimension::chance_eigenvalues(items, people, pair_people, design_df,
                                                       replications, seed, executor);
  return Rcpp::List::create(
      Rcpp::Named("eigenvalues") = dimension::eigenvalues(correlations, items.size()),
      Rcpp::Named("map") = dimension::average_partials(correlations, items.size(), executor),
      Rcpp::Named("chance") = Rcpp::NumericMatrix(items.size(), replications, chance.begin()));
}
