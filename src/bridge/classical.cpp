#include <cmath>
#include <vector>

#include "bridge/runtime.h"
#include "classical/logistic.h"
#include "classical/mantel_haenszel.h"
#include "dif/purification.h"

namespace {

using namespace difkit::classical;
using Numbers = std::vector<double>;

// One item's row of the result: its statistic, then the method's other numbers.
Numbers test_table(const MatchedTable& table, bool regression, difkit::Executor& executor) {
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

}  // namespace

// `pair` is from R's `describe_pair()`. An item that is not tested has an empty row.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_matched_tests(const Rcpp::RawMatrix& codes, const Rcpp::IntegerVector& group,
                              const Rcpp::NumericVector& counts, const Rcpp::List& pair,
                              bool regression, double critical, int max_rounds,
                              const Rcpp::List& runtime) {
  auto executor = difkit::bridge::make_executor(runtime);
  const Answers answers{codes.begin(), group.begin(), counts.size() > 0 ? counts.begin() : nullptr,
                        static_cast<std::size_t>(group.size())};
  const auto items = read_items(pair["scores"], pair["means"]);
  const auto testable = Rcpp::as<std::vector<bool>>(pair["testable"]);
  const int focal = pair["focal"];
  std::vector<Numbers> rows(items.size());
  Numbers rest(items.size());
  std::vector<bool> last;
  const auto round = [&](const std::vector<bool>& anchors) {
    const Matching matching(answers, focal, items, anchors, executor);
    executor.expect(items.size());
    executor.for_each(items.size(), [&](std::size_t j) {
      executor.advance();
      if (!testable[j]) return;
      const MatchedTable table = matching.tabulate(j);
      rows[j] = test_table(table, regression, executor);
      if (last.empty()) rest[j] = rest_correlation(table);
    });
    last = anchors;
    std::vector<bool> unflagged = testable;
    for (std::size_t j = 0; j < items.size(); ++j)
      unflagged[j] = testable[j] && rows[j][0] <= critical;
    return unflagged;
  };
  // The plain total holds every shared item, but a purified one only those that can pass a test.
  const auto start = max_rounds > 0 ? testable : Rcpp::as<std::vector<bool>>(pair["shared"]);
  const auto outcome = difkit::purify_anchors(start, max_rounds, round);
  return Rcpp::List::create(Rcpp::Named("rows") = rows, Rcpp::Named("rest_correlation") = rest,
                            Rcpp::Named("anchor") = last,
                            Rcpp::Named("outcome") = static_cast<int>(outcome));
}
