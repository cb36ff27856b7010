#include "bridge/convert.h"
#include "irt/trait_scores.h"
#include "misfit/residuals.h"
#include "misfit/sum_score_fit.h"

using namespace difkit;
using namespace difkit::bridge;
using Rcpp::_;

// S-X2, its free cells and the weight that answered, as items by groups; and the complete cases.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_item_fit(const Rcpp::List& model, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(model);
  const Study study = as_fitted_study(design, model, executor);
  const Calibration calibration = as_calibration(design, model);
  Matrix statistic(design.item_count(), design.group_count());
  Matrix cells(design.item_count(), design.group_count());
  Matrix answered(design.item_count(), design.group_count());
  Vector weight(design.group_count());
  Vector people(design.group_count());
  executor.expect(statistic.size());
  for (Index g = 0; g < design.group_count(); ++g) {
    const SumScoreFit fit = sum_score_fit(study, calibration, g, executor);
    for (Index j = 0; j < design.item_count(); ++j) {
      statistic(j, g) = fit.items[j].statistic;
      cells(j, g) = static_cast<double>(fit.items[j].free_cells);
      answered(j, g) = study.samples[g].tally[j].head(design.items[j].categories()).sum();
    }
    weight[g] = fit.weight;
    people[g] = fit.people;
  }
  return Rcpp::List::create(_["statistic"] = to_r(statistic), _["cells"] = to_r(cells),
                            _["weight"] = to_r(weight), _["people"] = to_r(people),
                            _["answered"] = to_r(answered));
}

// For each group, Q3 and the effective number of people behind it, as items by items.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_residual_correlations(const Rcpp::List& model, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(model);
  const Study study = as_fitted_study(design, model, executor);
  const Calibration calibration = as_calibration(design, model);
  for (const Sample& sample : study.samples) executor.expect(sample.size());
  Rcpp::List result(design.group_count());
  for (Index g = 0; g < design.group_count(); ++g) {
    const ResidualCorrelations q3 = residual_correlations(study, calibration, g, executor);
    const Matrix people = q3.weight / study.samples[g].weight_unit;
    result[g] = Rcpp::List::create(_["q3"] = to_r(q3.correlation), _["people"] = to_r(people));
  }
  return result;
}

// The posterior mean and SD of each of the model's patterns.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_trait_scores(const Rcpp::List& model, const Rcpp::List& runtime) {
  Executor executor = make_executor(runtime);
  const Design design = as_design(model);
  const Study study = as_fitted_study(design, model, executor);
  const Calibration calibration = as_calibration(design, model);
  Index patterns = 0;
  for (const Sample& sample : study.samples) patterns += sample.size();
  Rcpp::NumericVector mean(patterns);
  Rcpp::NumericVector sd(patterns);
  for (Index g = 0; g < design.group_count(); ++g) {
    const TraitScores scores = trait_scores(study, calibration, g, executor);
    for (Index p = 0; p < scores.mean.size(); ++p) {
      mean[study.samples[g].source[p]] = scores.mean[p];
      sd[study.samples[g].source[p]] = scores.sd[p];
    }
  }
  return Rcpp::List::create(_["mean"] = mean, _["sd"] = sd);
}

// Trait levels by groups.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_test_information(const Rcpp::List& model,
                                          const Rcpp::NumericVector& theta) {
  const Design design = as_design(model);
  const Calibration calibration = as_calibration(design, model);
  Matrix information(theta.size(), design.group_count());
  for (Index g = 0; g < design.group_count(); ++g) {
    information.col(g) = test_information(design, calibration, g, as_vector(theta));
  }
  return to_r(information);
}
