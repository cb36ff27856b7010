#include "bridge/convert.h"
#include "dif/item_tests.h"
#include "irt/fit.h"
#include "irt/patterns.h"

using namespace difkit;
using namespace difkit::bridge;
using Rcpp::_;

namespace {

// Each calibration entry's free parameter, from 1, or NA if it is fixed.
Rcpp::IntegerMatrix index_to_r(const Design& design, const Sharing& sharing) {
  const Eigen::MatrixXi index = Constraints(design, sharing).index().unaryExpr([](int free) {
    return free == Constraints::kFixed ? NA_INTEGER : free + 1;
  });
  return {static_cast<int>(index.rows()), static_cast<int>(index.cols()), index.data()};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List core_patterns(const Rcpp::RawMatrix& codes, const Rcpp::IntegerVector& group,
                         const Rcpp::List& design, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Rcpp::List category = design["category"];
  const Rcpp::LogicalMatrix modelled = design["modelled"];
  Responses responses{codes.begin(),
                      group.begin(),
                      static_cast<std::size_t>(codes.nrow()),
                      static_cast<std::size_t>(codes.ncol()),
                      {}};
  for (int j = 0; j < codes.ncol(); ++j) {
    const Rcpp::IntegerVector map = category[j];
    auto& by_group = responses.category.emplace_back();
    for (int g = 0; g < modelled.ncol(); ++g) {
      auto& table = by_group.emplace_back(map.begin(), map.end());
      if (modelled(j, g) == 0) table.assign(table.size(), kMissing);
    }
  }
  const Patterns patterns = collapse(responses, executor);
  return Rcpp::List::create(
      _["categories"] = Rcpp::RawVector(patterns.categories.begin(), patterns.categories.end()),
      _["group"] = patterns.group, _["of_row"] = patterns.of_row);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_fit(const Rcpp::List& model, double tolerance, int max_iterations,
                    const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(model);
  const Sharing sharing = as_sharing(model);
  Study study = as_study(design, model, executor);
  const Fit fit = fit_model(study, sharing, {tolerance, max_iterations, true}, executor);
  std::vector<int> nodes;
  nodes.reserve(study.grids.size());
  for (const Grid& grid : study.grids) nodes.push_back(static_cast<int>(grid.nodes.size()));
  return Rcpp::List::create(
      _["estimate"] = to_r(fit.estimate), _["covariance"] = to_r(fit.covariance),
      _["naive_covariance"] = to_r(fit.naive_covariance), _["calibration"] = to_r(fit.calibration),
      _["index"] = index_to_r(design, sharing), _["start"] = to_r(fit.start), _["nodes"] = nodes,
      _["log_likelihood"] = fit.log_likelihood, _["penalty"] = fit.penalty,
      _["iterations"] = fit.iterations, _["at_optimum"] = fit.converged,
      _["singular"] = fit.singular,
      _["bounds"] = Rcpp::NumericVector::create(_["slope"] = kSlopeBound, _["mean"] = kMeanBound,
                                                _["log_sd"] = kLogSdBound));
}

// The penalised log-likelihood and its derivatives at any value of the free parameters.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_objective(const Rcpp::List& model, const Rcpp::NumericVector& free) {
  Executor executor;
  const Design design = as_design(model);
  const Study study = as_study(design, model, executor);
  const Evaluation at =
      Model(study, as_sharing(model), executor)(as_vector(free), Derivatives::kInformation);
  return Rcpp::List::create(_["value"] = at.value, _["gradient"] = to_r(at.gradient),
                            _["information"] = to_r(at.information));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_test_items(const Rcpp::List& model, const Rcpp::IntegerVector& items,
                           int max_iterations, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(model);
  const auto tests =
      test_items(as_study(design, model, executor), as_sharing(model),
                 view_matrix(model["calibration"]), as_indices(items), max_iterations, executor);
  Rcpp::List result(items.size());
  for (Index i = 0; i < result.size(); ++i) {
    result[i] = Rcpp::List::create(
        _["ratio"] = tests[i].likelihood_ratio, _["converged"] = tests[i].converged,
        _["naive"] = to_r(tests[i].naive), _["sandwich"] = to_r(tests[i].sandwich));
  }
  return result;
}

// The items' rows of each column, a group's part of a calibration, with difficulties for
// intercepts.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_difficulties(const Rcpp::List& model, const Rcpp::NumericMatrix& columns) {
  const Design design = as_design(model);
  const auto parameters = view_columns(design, columns);
  Matrix result(design.shape_row(), parameters.cols());
  for (Index c = 0; c < parameters.cols(); ++c) {
    for (const Item& item : design.items) {
      result.col(c).segment(item.offset, item.categories) =
          difficulties(item, parameters.col(c).data() + item.offset);
    }
  }
  return to_r(result);
}

// The variances of the fit's own, by the delta method.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_difficulty_variances(const Rcpp::List& model) {
  const Design design = as_design(model);
  const Estimates estimates = as_estimates(design, model);
  Matrix result(design.shape_row(), design.group_count());
  for (Index g = 0; g < design.group_count(); ++g) {
    for (Index j = 0; j < design.item_count(); ++j) {
      result.col(g).segment(design.items[j].offset, design.items[j].categories) =
          estimates.locate(j, g).covariance.diagonal();
    }
  }
  return to_r(result);
}

// The standard nodes, and each group's weights on them.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_densities(const Rcpp::List& model, int nodes) {
  const Design design = as_design(model);
  const Grid grid(nodes, design.shape_terms);
  const auto calibration = view_matrix(model["calibration"]);
  Matrix weights(nodes, design.group_count());
  for (Index g = 0; g < design.group_count(); ++g) {
    weights.col(g) =
        Density(grid, calibration.col(g).segment(design.shape_row(), design.shape_terms)).weights();
  }
  return Rcpp::List::create(_["nodes"] = to_r(grid.nodes), _["weights"] = to_r(weights));
}
