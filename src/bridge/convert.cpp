#include "bridge/convert.h"

namespace difkit::bridge {

Eigen::Map<const Matrix> view_matrix(SEXP x) { return {REAL(x), Rf_nrows(x), Rf_ncols(x)}; }

Vector as_vector(SEXP x) { return Eigen::Map<const Vector>(REAL(x), Rf_xlength(x)); }

Rcpp::NumericMatrix to_r(const Matrix& x) {
  return {static_cast<int>(x.rows()), static_cast<int>(x.cols()), x.data()};
}

Rcpp::NumericVector to_r(const Vector& x) { return {x.data(), x.data() + x.size()}; }

Rcpp::NumericMatrix to_r(const std::vector<Link>& links) {
  Rcpp::NumericMatrix result(static_cast<int>(links.size()), 2);
  for (int g = 0; g < result.nrow(); ++g) {
    result(g, 0) = links[g].mean;
    result(g, 1) = links[g].sd;
  }
  return result;
}

std::vector<Index> as_indices(const Rcpp::IntegerVector& positions) {
  std::vector<Index> indices(positions.begin(), positions.end());
  for (Index& index : indices) --index;
  return indices;
}

Design as_design(const Rcpp::List& model) {
  const Rcpp::List spec = model["design"];
  const Rcpp::IntegerVector categories = spec["categories"];
  const Rcpp::LogicalMatrix modelled = spec["modelled"];
  const Family family =
      Rcpp::as<bool>(spec["partial_credit"]) ? Family::kPartialCredit : Family::kGraded;
  Design design;
  design.shape_terms = Rcpp::as<int>(spec["shape_terms"]);
  design.common_slope = Rcpp::as<bool>(spec["common_slope"]);
  for (const int count : categories) {
    design.items.push_back({family, count, design.items.empty() ? 0 : design.shape_row()});
  }
  for (int g = 0; g < modelled.ncol(); ++g) {
    design.modelled.emplace_back(modelled.column(g).begin(), modelled.column(g).end());
  }
  const Rcpp::LogicalMatrix used = spec["used"];
  design.used = Eigen::Map<const Eigen::ArrayXXi>(used.begin(), used.nrow(), used.ncol()) != 0;
  return design;
}

Eigen::Map<const Matrix> view_columns(const Design& design, const Rcpp::NumericMatrix& columns) {
  if (columns.nrow() != design.rows()) Rcpp::stop("The parameters do not match the model.");
  return view_matrix(columns);
}

Sharing as_sharing(const Rcpp::List& model) {
  const Rcpp::IntegerMatrix label = model["sharing"];
  return {Eigen::Map<const Eigen::MatrixXi>(label.begin(), label.nrow(), label.ncol()),
          Rcpp::as<bool>(model["linked"]),
          {}};
}

Estimates as_estimates(const Design& design, const Rcpp::List& model) {
  return {design, as_sharing(model), as_vector(model["estimate"]),
          view_matrix(model["covariance"])};
}

Scoring as_scoring(const Design& design, const Rcpp::List& model) {
  const Rcpp::List spec = model["design"];
  const Rcpp::List points = spec["points"];
  const Rcpp::List category = spec["category"];
  const Rcpp::List tallies = spec["tallies"];
  Scoring scoring(design.group_count());
  for (Index g = 0; g < design.group_count(); ++g) {
    for (Index j = 0; j < design.item_count(); ++j) {
      scoring[g].push_back(item_outcomes(design, j, g, Rcpp::as<std::vector<int>>(points[j]),
                                         Rcpp::as<std::vector<int>>(category[j]),
                                         view_matrix(tallies[j])));
    }
  }
  return scoring;
}

Study as_study(const Design& design, const Rcpp::List& model, Executor& executor) {
  const Rcpp::List patterns = model["patterns"];
  SEXP group = patterns["group"];
  SEXP squares = patterns["squared_weight"];
  const PatternView view{RAW(patterns["categories"]), INTEGER(group), REAL(patterns["weight"]),
                         Rf_isNull(squares) == TRUE ? nullptr : REAL(squares), Rf_xlength(group)};
  Study study{design, split_by_group(design, view, executor), {}};
  if (model.containsElementNamed("nodes")) {
    for (const int count : Rcpp::IntegerVector(model["nodes"])) {
      study.grids.emplace_back(count, design.shape_terms);
    }
  }
  return study;
}

}  // namespace difkit::bridge
