#include <string>
#include <vector>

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
  const Eigen::MatrixXi index = ParameterMap(design, sharing).index();
  const Rcpp::IntegerVector places = as_places({index.data(), index.data() + index.size()});
  return {static_cast<int>(index.rows()), static_cast<int>(index.cols()), places.begin()};
}

// For each item and group: what each code is modelled as.
std::vector<std::vector<std::vector<std::uint8_t>>> category_tables(const Design& design,
                                                                    const Rcpp::List& category) {
  require(has_size(category, design.item_count()), "Each item needs its categories.");
  std::vector<std::vector<std::vector<std::uint8_t>>> tables(design.items.size());
  for (Index j = 0; j < design.item_count(); ++j) {
    const Rcpp::IntegerVector map = category[j];
    for (Index g = 0; g < design.group_count(); ++g) {
      auto& table =
          tables[j].emplace_back(map.begin(), design.modelled[g][j] ? map.end() : map.begin());
      table.resize(kMissing + 1, kMissing);
    }
  }
  return tables;
}

Rcpp::List describe(const Differences& tested) {
  return Rcpp::List::create(_["column"] = as_places(tested.column),
                            _["estimate"] = to_r(tested.estimate), _["naive"] = to_r(tested.naive),
                            _["sandwich"] = to_r(tested.sandwich));
}

}  // namespace

// A row for each of a calibration's: its `term`, its `item`, and its `number` within either.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_layout(const Rcpp::List& design) {
  const std::vector<std::string> names{"slope", "intercept", "guessing", "specific",
                                       "shape", "mean",      "log_sd"};
  std::vector<std::string> terms;
  std::vector<Index> items;
  std::vector<int> numbers;
  for (const Layout::Entry& entry : as_layout(design).table()) {
    terms.push_back(names[static_cast<std::size_t>(entry.term)]);
    items.push_back(entry.item);
    numbers.push_back(static_cast<int>(entry.number));
  }
  return Rcpp::List::create(_["term"] = terms, _["item"] = as_places(items), _["number"] = numbers);
}

// `stratum` is the same for people who have the same group and covariates.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_patterns(const Rcpp::RawMatrix& codes, const Rcpp::IntegerVector& group,
                         const Rcpp::IntegerVector& stratum, const Rcpp::List& design,
                         const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design own = design_from(design);
  require(codes.ncol() == own.item_count() && has_size(group, codes.nrow()) &&
              has_size(stratum, codes.nrow()) &&
              all_within(group, 1, static_cast<double>(own.group_count())),
          "The answers do not match the model.");
  const Responses responses{codes.begin(),
                            group.begin(),
                            stratum.begin(),
                            static_cast<std::size_t>(codes.nrow()),
                            static_cast<std::size_t>(codes.ncol()),
                            category_tables(own, design["category"])};
  const Patterns patterns = collapse(responses, executor);
  return Rcpp::List::create(
      _["categories"] = Rcpp::RawVector(patterns.categories.begin(), patterns.categories.end()),
      _["first_row"] = patterns.first_row, _["of_row"] = patterns.of_row);
}

// `start` is a calibration near the peak, or NULL.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_fit(const Rcpp::List& model, const Rcpp::Nullable<Rcpp::NumericMatrix>& start,
                    const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(model);
  const Sharing sharing = as_sharing(design, model);
  Study study = as_study(design, model, executor);
  const Calibration near =
      start.isNull() ? Matrix() : Matrix(view_matrix(start.get(), design.rows, design.columns()));
  const Fit fit = fit_model(study, sharing, as_settings(model), executor, near);
  std::vector<int> nodes;
  nodes.reserve(study.grids.size());
  for (const Grid& grid : study.grids) nodes.push_back(static_cast<int>(grid.nodes.size()));
  return Rcpp::List::create(_["free"] = to_r(fit.estimate), _["covariance"] = to_r(fit.covariance),
                            _["naive_covariance"] = to_r(fit.naive_covariance),
                            _["calibration"] = to_r(fit.calibration),
                            _["index"] = index_to_r(design, sharing), _["start"] = to_r(fit.start),
                            _["nodes"] = nodes, _["log_likelihood"] = fit.log_likelihood,
                            _["penalty"] = fit.penalty, _["iterations"] = fit.iterations,
                            _["at_optimum"] = fit.converged, _["singular"] = fit.singular);
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_bounds() {
  return Rcpp::NumericVector::create(_["slope"] = kSlopeBound, _["mean"] = kMeanBound,
                                     _["log_sd"] = kLogSdBound, _["effect"] = kEffectBound,
                                     _["specific"] = kSpecificBound);
}

// The penalised log-likelihood and its derivatives at any value of the free parameters.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_objective(const Rcpp::List& model, const Rcpp::NumericVector& free) {
  Executor executor;
  const Design design = as_design(model);
  const Study study = as_fitted_study(design, model, executor);
  const Model objective(study, as_sharing(design, model), executor);
  const Evaluation at =
      objective(as_vector(free, objective.map().size()), Derivatives::kInformation);
  return Rcpp::List::create(_["value"] = at.value, _["gradient"] = to_r(at.gradient),
                            _["information"] = to_r(at.information));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_test_items(const Rcpp::List& model, const Rcpp::IntegerVector& items,
                           const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(model);
  const auto tests =
      test_items(as_fitted_study(design, model, executor), as_sharing(design, model),
                 as_calibration(design, model), as_indices(items, design.item_count()),
                 as_settings(model).max_iterations, executor);
  Rcpp::List result(items.size());
  for (Index i = 0; i < result.size(); ++i) {
    result[i] = Rcpp::List::create(
        _["ratio"] = tests[i].likelihood_ratio, _["converged"] = tests[i].converged,
        _["groups"] = describe(tests[i].groups), _["covariates"] = describe(tests[i].covariates));
  }
  return result;
}

// The items' rows of each column, a group's part of a calibration, as ItemModel::located() has
// them.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_difficulties(const Rcpp::List& model, const Rcpp::NumericMatrix& columns) {
  const Layout layout = as_layout(model["design"]);
  const auto parameters = view_matrix(columns, layout.rows);
  Matrix result = layout.item_rows.rows_of(parameters);
  for (Index c = 0; c < parameters.cols(); ++c) {
    for (const Item& item : layout.items) {
      item.model_rows().of(result.col(c)) =
          item.model->located(item.rows.of(parameters.col(c)).data());
    }
  }
  return to_r(result);
}

// The variances of the fit's own, by the delta method.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_difficulty_variances(const Rcpp::List& model) {
  const Design design = as_design(model);
  const Estimates estimates = as_estimates(design, model);
  Matrix result = Matrix::Zero(design.item_rows.size, design.group_count());
  for (Index g = 0; g < design.group_count(); ++g) {
    for (Index j = 0; j < design.item_count(); ++j) {
      design.items[j].model_rows().of(result.col(g)) = estimates.covariance(j, g, g).diagonal();
    }
  }
  return to_r(result);
}

// The standard nodes, and each group's weights on them.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_densities(const Rcpp::List& model, int nodes) {
  const Design design = as_design(model);
  const Grid grid = as_grid(design, nodes);
  const Calibration calibration = as_calibration(design, model);
  Matrix weights(nodes, design.group_count());
  for (Index g = 0; g < design.group_count(); ++g) {
    weights.col(g) = Density(grid, design.shape_rows.of(calibration.col(g))).weights();
  }
  return Rcpp::List::create(_["nodes"] = to_r(grid.nodes), _["weights"] = to_r(weights));
}
