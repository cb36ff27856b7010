#include <cmath>
#include <vector>

#include "bridge/convert.h"
#include "classical/logistic.h"
#include "classical/mantel_haenszel.h"
#include "classical/parameter_gaps.h"
#include "dif/lord.h"

namespace {

using namespace difkit;
using namespace difkit::classical;
using Rcpp::_;
using Numbers = std::vector<double>;

// One item's row of the result: its statistic, then the method's other numbers.
Numbers test_table(const MatchedTable& table, bool regression, Executor& executor) {
  if (regression) {
    const Logistic test = logistic(table, executor);
    return {test.uniform + test.nonuniform,
            test.log_odds_ratio,
            test.standard_error,
            test.uniform,
            test.nonuniform,
            test.r_squared_gain};
  }
  const MantelHaenszel test = mantel_haenszel(table);
  return {test.statistic, test.log_odds_ratio, test.standard_error, test.excess};
}

std::vector<ScoredItem> read_items(const Rcpp::List& scores, const Numbers& means) {
  std::vector<ScoredItem> items(means.size());
  for (std::size_t j = 0; j < items.size(); ++j)
    items[j] = {Rcpp::as<Numbers>(scores[static_cast<R_xlen_t>(j)]), means[j]};
  return items;
}

// Raju's two z statistics and areas follow the log odds ratio.
Numbers raju_row(const ParameterGaps& gaps) {
  const Gap odds = gaps.log_odds_ratio(), area = gaps.unsigned_area(), net = gaps.signed_area();
  return {area.estimate / area.standard_error,
          odds.estimate,
          odds.standard_error,
          area.estimate,
          net.estimate,
          net.estimate / net.standard_error};
}

// The last round of a purification. An item that is not tested has an empty row.
struct Tests {
  std::vector<Numbers> rows;
  ItemSet anchors;

  ItemSet unflagged(double critical) const {
    ItemSet items(rows.size());
    for (std::size_t j = 0; j < rows.size(); ++j)
      items[j] = !rows[j].empty() && rows[j][0] <= critical;
    return items;
  }

  Rcpp::List to_r(Purification outcome) const {
    return Rcpp::List::create(_["rows"] = rows, _["anchor"] = anchors,
                              _["outcome"] = static_cast<int>(outcome));
  }
};

}  // namespace

// `pair` is from R's `describe_pair()`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_matched_tests(const Rcpp::RawMatrix& codes, const Rcpp::IntegerVector& group,
                              const Rcpp::NumericVector& counts, const Rcpp::List& pair,
                              bool regression, double critical, int max_rounds,
                              const Rcpp::List& runtime) {
  auto executor = bridge::make_executor(runtime);
  const Answers answers{codes.begin(), group.begin(), counts.size() > 0 ? counts.begin() : nullptr,
                        static_cast<std::size_t>(group.size())};
  const auto items = read_items(pair["scores"], pair["means"]);
  const auto testable = Rcpp::as<ItemSet>(pair["testable"]);
  const int focal = pair["focal"];
  Tests tests{std::vector<Numbers>(items.size()), {}};
  Numbers rest(items.size());
  const auto round = [&](const ItemSet& anchors) {
    const Matching matching(answers, focal, items, anchors, executor);
    executor.expect(items.size());
    executor.for_each(items.size(), [&](std::size_t j) {
      executor.advance();
      if (!testable[j]) return;
      const MatchedTable table = matching.tabulate(j);
      tests.rows[j] = test_table(table, regression, executor);
      if (tests.anchors.empty()) rest[j] = rest_correlation(table);
    });
    tests.anchors = anchors;
    return tests.unflagged(critical);
  };
  // The plain total holds every shared item, but a purified one only those that can pass a test.
  const auto start = max_rounds > 0 ? testable : Rcpp::as<ItemSet>(pair["shared"]);
  Rcpp::List result = tests.to_r(purify_anchors(start, max_rounds, round));
  result["rest_correlation"] = rest;
  return result;
}

// `separate` is a model of two groups with no anchors.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_lord_tests(const Rcpp::List& separate, const Rcpp::NumericVector& critical,
                           int max_rounds) {
  const Design design = bridge::as_design(separate);
  const Estimates fits = bridge::as_estimates(design, separate);
  const LordResult result = purify(fits, bridge::as_vector(critical), max_rounds);
  const LordRound& last = result.rounds.back();
  Tests tests{std::vector<Numbers>(design.items.size()), last.anchors};
  for (const Index j : design.comparable_items()) {
    const Gap odds = ParameterGaps(fits, j, 1, last.links[1]).log_odds_ratio();
    tests.rows[j] = {last.statistic[j], odds.estimate, odds.standard_error};
  }
  return tests.to_r(result.outcome);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_raju_tests(const Rcpp::List& separate, double critical, int max_rounds) {
  const Design design = bridge::as_design(separate);
  const Estimates fits = bridge::as_estimates(design, separate);
  Tests tests{std::vector<Numbers>(design.items.size()), {}};
  const auto round = [&](const ItemSet& anchors) {
    const Link link = mean_sigma_link(fits, anchors, 1);
    for (const Index j : design.comparable_items())
      tests.rows[j] = raju_row(ParameterGaps(fits, j, 1, link));
    tests.anchors = anchors;
    return tests.unflagged(critical);
  };
  return tests.to_r(purify_anchors(comparable_set(design), max_rounds, round));
}
