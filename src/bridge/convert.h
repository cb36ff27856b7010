#pragma once

#include <vector>

#include "bridge/require.h"
#include "bridge/runtime.h"
#include "dif/curves.h"
#include "irt/estimates.h"
#include "irt/model.h"

// Between R's lists and the core's types. `model` is a list from new_model(), which may have been
// saved and damaged, so each part is checked against the design. Views point into R's memory, and
// last only for the call.

namespace difkit::bridge {

// Negative for any number.
Eigen::Map<const Matrix> view_matrix(SEXP x, Index rows = -1, Index columns = -1);
Vector as_vector(SEXP x, Index size = -1);

Rcpp::NumericMatrix to_r(const Matrix& x);
Rcpp::NumericVector to_r(const Vector& x);

// Between R's places, which start at 1, and indices below `size`.
Index as_index(int place, Index size);
std::vector<Index> as_indices(const Rcpp::IntegerVector& places, Index size);
std::vector<Index> as_order(const Rcpp::IntegerVector& places, Index size);
Rcpp::IntegerVector as_places(const std::vector<Index>& indices);

// These two take the model's `design`.
Layout as_layout(const Rcpp::List& design);
Design design_from(const Rcpp::List& design);

inline Design as_design(const Rcpp::List& model) { return design_from(model["design"]); }
Sharing as_sharing(const Design& design, const Rcpp::List& model);
double design_freedom(const Rcpp::List& model);  // Infinite without clusters.
NewtonSettings as_settings(const Rcpp::List& model);
Scoring as_scoring(const Design& design, const Rcpp::List& model);
Study as_study(const Design& design, const Rcpp::List& model, Executor& executor);

// Of a model that has been fitted.
Calibration as_calibration(const Design& design, const Rcpp::List& model);
Estimates as_estimates(const Design& design, const Rcpp::List& model);
Estimates as_naive_estimates(const Design& design, const Rcpp::List& model);
Study as_fitted_study(const Design& design, const Rcpp::List& model, Executor& executor);

Grid as_grid(const Layout& layout, int nodes);

}  // namespace difkit::bridge
