#include "bridge/convert.h"

#include <algorithm>

#include "bridge/sampling.h"
#include "irt/families.h"
#include "irt/patterns.h"

namespace difkit::bridge {
namespace {

void require_intact(bool holds) { require(holds, "The model is damaged: its parts do not match."); }

// For logicals and integers.
Eigen::Map<const Eigen::MatrixXi> view_integers(SEXP x, Index rows, Index columns) {
  require_intact((TYPEOF(x) == LGLSXP || TYPEOF(x) == INTSXP) && Rf_xlength(x) == rows * columns);
  return {TYPEOF(x) == LGLSXP ? LOGICAL(x) : INTEGER(x), rows, columns};
}

Flags as_flags(SEXP x, Index rows, Index columns) {
  return view_integers(x, rows, columns).array() != 0;
}

SEXP estimates_part(const Rcpp::List& model, const char* name) {
  return Rcpp::List(model["estimates"])[name];
}

const double* view_amounts(SEXP x, Index size) {
  const auto amounts = view_matrix(x, size, 1);
  require_intact((amounts.array() > 0).all());
  return amounts.data();
}

const std::uint8_t* view_categories(const Design& design, SEXP x, Index patterns) {
  require_intact(TYPEOF(x) == RAWSXP && Rf_xlength(x) == patterns * design.item_count());
  using Bytes = Eigen::Array<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic>;
  const Eigen::Map<const Bytes> categories(RAW(x), design.item_count(), patterns);
  // Adding 1 turns kMissing into 0.
  Bytes highest = Bytes::Zero(design.item_count(), 1);
  for (Index p = 0; p < patterns; ++p) highest = highest.max(categories.col(p) + std::uint8_t{1});
  for (Index j = 0; j < design.item_count(); ++j) {
    require_intact(highest(j) <= design.items[j].categories());
  }
  return RAW(x);
}

// NULL if the list has no such part.
SEXP optional_part(const Rcpp::List& list, const char* name) {
  return list.containsElementNamed(name) ? SEXP(list[name]) : R_NilValue;
}

// Each item's, from 0. R numbers them from 1, and has 0 for none.
std::vector<Index> as_subscales(const Rcpp::List& design, Index items) {
  std::vector<Index> subscales(items, kNoSubscale);
  SEXP specific = optional_part(design, "specific");
  if (Rf_isNull(specific) == TRUE) return subscales;
  const auto numbers = view_integers(specific, items, 1);
  require_intact(numbers.minCoeff() >= 0 && numbers.maxCoeff() <= items);
  for (int s = 1; s <= numbers.maxCoeff(); ++s) require_intact((numbers.array() == s).count() > 1);
  for (Index j = 0; j < items; ++j) subscales[j] = numbers(j) - 1;
  return subscales;
}

// NULL without clusters.
SEXP survey_of(const Rcpp::List& model) { return optional_part(model["patterns"], "survey"); }

std::vector<Member> as_members(const Rcpp::List& survey, Index patterns) {
  const std::vector<Index> pattern = as_indices(survey["pattern"], patterns);
  const std::vector<Index> cluster = as_indices(survey["cluster"], Rf_xlength(survey["stratum"]));
  const double* weight = view_amounts(survey["weight"], static_cast<Index>(pattern.size()));
  require_intact(has_size(cluster, pattern.size()) &&
                 static_cast<Index>(pattern.size()) >= patterns);
  std::vector<Member> members(pattern.size());
  for (std::size_t m = 0; m < members.size(); ++m) {
    members[m] = {static_cast<int>(pattern[m]), static_cast<int>(cluster[m]), weight[m]};
  }
  return members;
}

Estimates estimates_with(const Design& design, const Rcpp::List& model, SEXP covariance) {
  const Sharing sharing = as_sharing(design, model);
  const Index size = ParameterMap(design, sharing).size();
  return {design, sharing, as_vector(estimates_part(model, "free"), size),
          view_matrix(covariance, size, size)};
}

}  // namespace

Eigen::Map<const Matrix> view_matrix(SEXP x, Index rows, Index columns) {
  require_intact(TYPEOF(x) == REALSXP);
  const Eigen::Map<const Matrix> view(REAL(x), Rf_nrows(x), Rf_ncols(x));
  require_intact((rows < 0 || view.rows() == rows) && (columns < 0 || view.cols() == columns));
  return view;
}

Vector as_vector(SEXP x, Index size) { return view_matrix(x, size, 1); }

Rcpp::NumericMatrix to_r(const Matrix& x) {
  return {static_cast<int>(x.rows()), static_cast<int>(x.cols()), x.data()};
}

Rcpp::NumericVector to_r(const Vector& x) { return {x.data(), x.data() + x.size()}; }

Index as_index(int place, Index size) {
  require_intact(place >= 1 && place <= size);
  return place - 1;
}

std::vector<Index> as_indices(const Rcpp::IntegerVector& places, Index size) {
  std::vector<Index> indices;
  indices.reserve(places.size());
  for (const int place : places) indices.push_back(as_index(place, size));
  return indices;
}

std::vector<Index> as_order(const Rcpp::IntegerVector& places, Index size) {
  std::vector<Index> order = as_indices(places, size);
  std::vector<bool> seen(size);
  for (const Index index : order) seen[index] = true;
  require_intact(has_size(order, size) && std::count(seen.begin(), seen.end(), false) == 0);
  return order;
}

Rcpp::IntegerVector as_places(const std::vector<Index>& indices) {
  Rcpp::IntegerVector places(indices.begin(), indices.end());
  for (int& place : places) place = place < 0 ? NA_INTEGER : place + 1;
  return places;
}

Layout as_layout(const Rcpp::List& design) {
  const Rcpp::IntegerVector categories = design["categories"];
  const bool partial_credit = design["partial_credit"];
  const bool guessing = design["guessing"];
  const int shape_terms = design["shape_terms"];
  require_intact(categories.size() > 0 && all_within(categories, 2, kMaxCategories) &&
                 shape_terms >= 0 && shape_terms <= 10);
  std::vector<std::shared_ptr<const ItemModel>> models;
  for (const int count : categories) {
    models.push_back(guessing && count == 2 ? guessing_model()
                     : partial_credit       ? partial_credit_model(count)
                                            : graded_model(count));
  }
  return {models, as_subscales(design, static_cast<Index>(models.size())), shape_terms};
}

Design design_from(const Rcpp::List& design) {
  Design result(as_layout(design));
  const Index groups = Rf_xlength(design["groups"]);
  require_intact(groups > 0);
  const auto modelled = view_integers(design["modelled"], result.item_count(), groups);
  for (Index g = 0; g < groups; ++g) {
    result.modelled.emplace_back(modelled.col(g).data(), modelled.col(g).data() + modelled.rows());
  }
  result.used = as_flags(design["used"], result.answers, groups);
  result.covariates = Rf_xlength(design["covariate_columns"]);
  if (!result.subscales.empty())
    result.loadings = view_matrix(design["loadings"], result.item_count(), 2);
  result.common_slope = design["common_slope"];
  return result;
}

Sharing as_sharing(const Design& design, const Rcpp::List& model) {
  const Rcpp::List sharing = model["sharing"];
  const bool linked = sharing["linked"];
  return {view_integers(sharing["label"], design.item_count(), design.group_count()),
          as_flags(sharing["moved"], design.item_count(), design.covariates),
          linked,
          linked,
          {}};
}

double design_freedom(const Rcpp::List& model) {
  SEXP survey = survey_of(model);
  return Rf_isNull(survey) == TRUE ? R_PosInf : Rcpp::as<double>(Rcpp::List(survey)["freedom"]);
}

NewtonSettings as_settings(const Rcpp::List& model) {
  const Rcpp::List control = model["control"];
  return {control["tolerance"], control["max_iterations"], true};
}

Scoring as_scoring(const Design& design, const Rcpp::List& model) {
  const Rcpp::List spec = model["design"];
  const Rcpp::List points = spec["points"];
  const Rcpp::List category = spec["category"];
  const Rcpp::List tallies = spec["tallies"];
  const Index items = design.item_count();
  require_intact(has_size(points, items) && has_size(category, items) && has_size(tallies, items));
  Scoring scoring(design.group_count());
  for (Index j = 0; j < items; ++j) {
    const auto own_points = Rcpp::as<std::vector<int>>(points[j]);
    const auto own_category = Rcpp::as<std::vector<int>>(category[j]);
    const auto tally =
        view_matrix(tallies[j], design.group_count(), static_cast<Index>(own_points.size()));
    require_intact(
        has_size(own_category, own_points.size()) && all_within(own_points, 0, 1e4) &&
        std::is_sorted(own_points.begin(), own_points.end()) &&
        all_within(own_category, 0, static_cast<double>(design.items[j].categories() - 1)));
    for (Index g = 0; g < design.group_count(); ++g) {
      scoring[g].push_back(item_outcomes(design, j, g, own_points, own_category, tally));
    }
  }
  return scoring;
}

Study as_study(const Design& design, const Rcpp::List& model, Executor& executor) {
  const Rcpp::List patterns = model["patterns"];
  const Index count = Rf_xlength(patterns["group"]);
  const auto group = view_integers(patterns["group"], count, 1);
  require_intact(
      (group.array() >= 1 && group.array() <= static_cast<int>(design.group_count())).all());
  SEXP squares = patterns["squared_weight"];
  SEXP survey = survey_of(model);
  const bool clustered = Rf_isNull(survey) == FALSE;
  require_intact(!clustered || Rf_isNull(squares) == FALSE);
  const PatternView view{view_categories(design, patterns["categories"], count),
                         group.data(),
                         view_amounts(patterns["weight"], count),
                         Rf_isNull(squares) == TRUE ? nullptr : view_amounts(squares, count),
                         view_matrix(patterns["covariates"], design.covariates, count).data(),
                         count,
                         clustered ? as_members(survey, count) : std::vector<Member>()};
  return {design,
          split_by_group(design, view, executor),
          {},
          clustered ? as_strata(survey) : survey::Strata()};
}

Calibration as_calibration(const Design& design, const Rcpp::List& model) {
  return view_matrix(estimates_part(model, "calibration"), design.rows, design.columns());
}

Estimates as_estimates(const Design& design, const Rcpp::List& model) {
  return estimates_with(design, model, estimates_part(model, "covariance"));
}

Estimates as_naive_estimates(const Design& design, const Rcpp::List& model) {
  return estimates_with(design, model, estimates_part(model, "naive_covariance"));
}

Study as_fitted_study(const Design& design, const Rcpp::List& model, Executor& executor) {
  Study study = as_study(design, model, executor);
  const auto nodes = view_integers(estimates_part(model, "nodes"), design.group_count(), 1);
  const Calibration calibration = as_calibration(design, model);
  for (Index g = 0; g < design.group_count(); ++g) {
    refine_specific(design, calibration.col(g),
                    study.grids.emplace_back(as_grid(design, nodes(g))));
  }
  return study;
}

Grid as_grid(const Layout& layout, int nodes) {
  require_intact(nodes > 0 && nodes % (2 * kLanes) == 0);
  return {nodes, layout.shape_rows.size};
}

}  // namespace difkit::bridge
