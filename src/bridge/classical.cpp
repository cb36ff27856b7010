#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#include "bridge/design_tests.h"
#include "bridge/purification.h"
#include "bridge/require.h"
#include "bridge/sampling.h"
#include "classical/logistic.h"
#include "classical/mantel_haenszel.h"
#include "classical/parameter_gaps.h"
#include "dif/lord.h"

namespace {

using namespace difkit;
using namespace difkit::classical;
using bridge::has_size;
using bridge::require;
using Rcpp::_;
using Numbers = std::vector<double>;

struct Lord {
  double statistic;
  Gap odds;
};

struct Raju {
  Gap odds, unsigned_area, signed_area;
};

double z_value(const Gap& gap) { return gap.estimate / gap.standard_error; }

double statistic(const MantelHaenszel& test) { return test.statistic; }
double statistic(const Logistic& test) { return test.both.value; }
double statistic(const Lord& test) { return test.statistic; }
double statistic(const Raju& test) { return z_value(test.unsigned_area); }

Gap odds(const MantelHaenszel& test) { return {test.log_odds_ratio, test.standard_error}; }
Gap odds(const Logistic& test) { return {test.log_odds_ratio, test.standard_error}; }
Gap odds(const Lord& test) { return test.odds; }
Gap odds(const Raju& test) { return test.odds; }

// Both turn the statistics into plain chi-squares, given the design's degrees of freedom.
void refer_to_design(MantelHaenszel& test, double df) {
  test.statistic = bridge::plain_chi_square({test.statistic, 1}, 1, df).value;
}

void refer_to_design(Logistic& test, double df) {
  test.uniform = bridge::plain_chi_square(test.uniform, 1, df);
  test.nonuniform = bridge::plain_chi_square(test.nonuniform, 1, df);
  test.both = bridge::plain_chi_square(test.both, 2, df);
}

// The last round of a purification.
template <typename Test>
struct Tests {
  explicit Tests(std::size_t items) : of_item(items) {}

  std::vector<std::optional<Test>> of_item;
  ItemSet anchors;
  Purification outcome = Purification::kStable;

  ItemSet unflagged(double critical) const {
    ItemSet items;
    for (const auto& test : of_item) items.push_back(test && statistic(*test) <= critical);
    return items;
  }

  // NA for an item that has no test, or no finite value.
  template <typename Get>
  Numbers column(const Get& get) const {
    Numbers values;
    for (const auto& test : of_item) {
      const double value = test ? std::invoke(get, *test) : NA_REAL;
      values.push_back(std::isfinite(value) ? value : NA_REAL);
    }
    return values;
  }

  // What every method returns, then its `own` named columns.
  template <typename... Columns>
  Rcpp::List to_r(const Columns&... own) const {
    return Rcpp::List::create(
        _["outcome"] = bridge::to_r(outcome), _["anchor"] = anchors,
        _["statistic"] = column([](const Test& test) { return statistic(test); }),
        _["estimate"] = column([](const Test& test) { return odds(test).estimate; }),
        _["std.error"] = column([](const Test& test) { return odds(test).standard_error; }),
        own...);
  }
};

// The reference group and one focal group.
struct Pair {
  Answers answers;
  int focal;
  std::vector<ScoredItem> items;
  ItemSet shared, testable;
  double design_df;
};

std::vector<ScoredItem> as_items(const Rcpp::List& scores, const Numbers& means) {
  require(has_size(scores, means.size()), "Each item needs scores and a mean.");
  std::vector<ScoredItem> items(means.size());
  for (std::size_t j = 0; j < items.size(); ++j) {
    items[j] = {Rcpp::as<Numbers>(scores[static_cast<R_xlen_t>(j)]), means[j]};
    const Numbers& own = items[j].scores;
    require(!own.empty() && own.size() <= 255 && own[0] == 0 &&
                std::is_sorted(own.begin(), own.end()) && std::isfinite(own.back()),
            "An item needs 1 to 255 scores, which ascend from 0.");
  }
  return items;
}

Pair as_pair(const Rcpp::RawMatrix& codes, const Rcpp::IntegerVector& group,
             const Rcpp::NumericVector& counts, const Rcpp::List& described) {
  Pair pair{{codes.begin(), group.begin(), counts.size() > 0 ? counts.begin() : nullptr,
             static_cast<std::size_t>(group.size()), std::nullopt},
            described["focal"],
            as_items(described["scores"], described["means"]),
            Rcpp::as<ItemSet>(described["shared"]),
            Rcpp::as<ItemSet>(described["testable"]),
            described["design_df"]};
  require(has_size(group, codes.nrow()), "The groups do not match the rows.");
  bridge::require_counts(counts, codes.nrow());
  if (!Rf_isNull(described["sampling"])) {
    pair.answers.sampling = bridge::as_sampling(described["sampling"], pair.answers.rows);
  }
  require(pair.focal > 1, "The focal group must follow the reference.");
  require(has_size(pair.items, codes.ncol()) && has_size(pair.shared, codes.ncol()) &&
              has_size(pair.testable, codes.ncol()),
          "The items do not match the columns.");
  return pair;
}

template <typename Test>
struct MatchedTests : Tests<Test> {
  explicit MatchedTests(std::size_t items) : Tests<Test>(items), rest_correlations(items) {}

  Numbers rest_correlations;  // From the first round.
};

template <typename Test, typename TestTable>
MatchedTests<Test> test_matched(const Pair& pair, const TestTable& test_table, double critical,
                                int max_rounds, Executor& executor) {
  MatchedTests<Test> tests(pair.items.size());
  const auto round = [&](const ItemSet& anchors) {
    const Matching matching(pair.answers, pair.focal, pair.items, anchors, executor);
    executor.expect(pair.items.size());
    executor.for_each(pair.items.size(), [&](std::size_t j) {
      executor.advance();
      if (!pair.testable[j]) return;
      const MatchedTable table = matching.tabulate(j);
      tests.of_item[j] = test_table(table);
      if (tests.anchors.empty()) tests.rest_correlations[j] = rest_correlation(table);
    });
    for (auto& test : tests.of_item) {
      if (test && pair.answers.sampling) refer_to_design(*test, pair.design_df);
    }
    tests.anchors = anchors;
    return tests.unflagged(critical);
  };
  // The plain total holds every shared item, but a purified one only those that can pass a test.
  tests.outcome = purify_anchors(max_rounds > 0 ? pair.testable : pair.shared, max_rounds, round);
  return tests;
}

Design as_pair_design(const Rcpp::List& separate) {
  Design design = bridge::as_design(separate);
  require(design.group_count() == 2, "The model must have two groups.");
  return design;
}

}  // namespace

// `pair` is from R's `describe_pair()`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_mh_tests(const Rcpp::RawMatrix& codes, const Rcpp::IntegerVector& group,
                         const Rcpp::NumericVector& counts, const Rcpp::List& pair, double critical,
                         int max_rounds, const Rcpp::List& runtime) {
  auto executor = bridge::make_executor(runtime);
  const auto tests = test_matched<MantelHaenszel>(as_pair(codes, group, counts, pair),
                                                  mantel_haenszel, critical, max_rounds, executor);
  return tests.to_r(_["rest_correlation"] = tests.rest_correlations,
                    _["excess"] = tests.column(&MantelHaenszel::excess));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_logistic_tests(const Rcpp::RawMatrix& codes, const Rcpp::IntegerVector& group,
                               const Rcpp::NumericVector& counts, const Rcpp::List& pair,
                               double critical, int max_rounds, const Rcpp::List& runtime) {
  auto executor = bridge::make_executor(runtime);
  const auto regress = [&](const MatchedTable& table) { return logistic(table, executor); };
  const auto tests = test_matched<Logistic>(as_pair(codes, group, counts, pair), regress, critical,
                                            max_rounds, executor);
  return tests.to_r(
      _["rest_correlation"] = tests.rest_correlations,
      _["uniform"] = tests.column([](const Logistic& x) { return x.uniform.value; }),
      _["nonuniform"] = tests.column([](const Logistic& x) { return x.nonuniform.value; }),
      _["r_squared_gain"] = tests.column(&Logistic::r_squared_gain));
}

// `separate` is a model of two groups with no anchors.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_lord_tests(const Rcpp::List& separate, const Rcpp::NumericVector& critical,
                           int max_rounds) {
  const Design design = as_pair_design(separate);
  require(has_size(critical, design.items.size()), "Each item needs a critical value.");
  const Estimates fits = bridge::as_estimates(design, separate);
  const LordResult result =
      purify(fits, bridge::lord_statistic(fits, separate), bridge::as_vector(critical), max_rounds);
  const LordRound& last = result.rounds.back();
  Tests<Lord> tests(design.items.size());
  tests.anchors = last.anchors;
  tests.outcome = result.outcome;
  for (const Index j : design.comparable_items()) {
    const ParameterGaps gaps(fits, j, last.links[1]);
    tests.of_item[j] = Lord{last.statistic[j], gaps.log_odds_ratio()};
  }
  return tests.to_r();
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_raju_tests(const Rcpp::List& separate, double critical, int max_rounds) {
  const Design design = as_pair_design(separate);
  const Estimates fits = bridge::as_estimates(design, separate);
  Tests<Raju> tests(design.items.size());
  const auto round = [&](const ItemSet& anchors) {
    const Link link = mean_sigma_link(fits, anchors, 1);
    for (const Index j : design.comparable_items()) {
      const ParameterGaps gaps(fits, j, link);
      tests.of_item[j] = Raju{gaps.log_odds_ratio(), gaps.unsigned_area(), gaps.signed_area()};
    }
    tests.anchors = anchors;
    return tests.unflagged(critical);
  };
  tests.outcome = purify_anchors(comparable_set(design), max_rounds, round);
  return tests.to_r(
      _["unsigned_area"] = tests.column([](const Raju& x) { return x.unsigned_area.estimate; }),
      _["signed_area"] = tests.column([](const Raju& x) { return x.signed_area.estimate; }),
      _["signed_z"] = tests.column([](const Raju& x) { return z_value(x.signed_area); }));
}
