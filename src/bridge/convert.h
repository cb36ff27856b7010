#pragma once

#include <vector>

#include "bridge/runtime.h"
#include "dif/curves.h"
#include "irt/estimates.h"
#include "irt/model.h"

// Between R's lists and the core's types. `model` is a list from new_model(), and views point into
// R's memory, so they last only for the call.

namespace difkit::bridge {

Eigen::Map<const Matrix> view_matrix(SEXP x);
Vector as_vector(SEXP x);
Rcpp::NumericMatrix to_r(const Matrix& x);
Rcpp::NumericVector to_r(const Vector& x);

// Groups by mean and SD.
Rcpp::NumericMatrix to_r(const std::vector<Link>& links);

// From R's positions, which start at 1.
std::vector<Index> as_indices(const Rcpp::IntegerVector& positions);

Design as_design(const Rcpp::List& model);

// Columns of calibrations, which must have the design's rows.
Eigen::Map<const Matrix> view_columns(const Design& design, const Rcpp::NumericMatrix& columns);

Sharing as_sharing(const Rcpp::List& model);
Estimates as_estimates(const Design& design, const Rcpp::List& model);
Scoring as_scoring(const Design& design, const Rcpp::List& model);

// With the grids that the model was fitted on, if it has been.
Study as_study(const Design& design, const Rcpp::List& model, Executor& executor);

}  // namespace difkit::bridge
