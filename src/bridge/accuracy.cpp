#include <Rcpp.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "accuracy/fisher.h"
#include "accuracy/placements.h"
#include "bridge/require.h"

using namespace difkit;
using namespace difkit::bridge;

namespace {

const double* counts_or_null(const Rcpp::NumericVector& counts) {
  return counts.size() == 0 ? nullptr : counts.begin();
}

}  // namespace

// Each row's placement within its cohort. Empty `counts` mean one person a row.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_placements(const Rcpp::NumericVector& score,
                                    const Rcpp::LogicalVector& is_case,
                                    const Rcpp::IntegerVector& cohort, int cohorts,
                                    const Rcpp::NumericVector& counts) {
  const R_xlen_t rows = score.size();
  require(has_size(is_case, rows) && has_size(cohort, rows), "The columns differ in length.");
  require(cohorts > 0, "There must be a cohort.");
  require(std::is_sorted(score.begin(), score.end()), "The scores must ascend.");
  require_counts(counts, rows);
  Rcpp::NumericVector placements = Rcpp::no_init(rows);
  accuracy::place({score.begin(), is_case.begin(), cohort.begin(), counts_or_null(counts),
                   static_cast<std::size_t>(rows), cohorts},
                  placements.begin());
  return placements;
}

// For each cell from 1 to `size`: its `n` people, and the `sum` and the `squares` of their values.
// Rows with any other cell, such as NA, are passed over.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_moments(const Rcpp::IntegerVector& cell, int size,
                        const Rcpp::NumericVector& values, const Rcpp::NumericVector& counts) {
  const R_xlen_t rows = cell.size();
  require(size >= 0 && has_size(values, rows), "Each row needs a cell and a value.");
  require_counts(counts, rows);
  const double* count = counts_or_null(counts);
  const int* cells = cell.begin();
  const double* value = values.begin();
  std::vector<double> n(size);
  std::vector<double> sum(size);
  std::vector<double> squares(size);
  for (R_xlen_t row = 0; row < rows; ++row) {
    if (cells[row] < 1 || cells[row] > size) continue;
    const int at = cells[row] - 1;
    const double people = count == nullptr ? 1 : count[row];
    const double total = people * value[row];
    const double square = total * value[row];
    n[at] += people;
    sum[at] += total;
    squares[at] += square;
  }
  return Rcpp::List::create(Rcpp::_["n"] = n, Rcpp::_["sum"] = sum, Rcpp::_["squares"] = squares);
}

// People by `cell`, from 1 to `size`, and by `cohort`. Rows outside either are passed over.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_cross_counts(const Rcpp::IntegerVector& cell, int size,
                                      const Rcpp::IntegerVector& cohort, int cohorts,
                                      const Rcpp::NumericVector& counts) {
  const R_xlen_t rows = cell.size();
  require(size >= 0 && cohorts >= 0 && has_size(cohort, rows), "Each row needs a cell and cohort.");
  require_counts(counts, rows);
  const double* count = counts_or_null(counts);
  const int* cells = cell.begin();
  const int* columns = cohort.begin();
  Rcpp::NumericMatrix people(size, cohorts);
  for (R_xlen_t row = 0; row < rows; ++row) {
    if (cells[row] < 1 || cells[row] > size || columns[row] < 1 || columns[row] > cohorts) continue;
    people(cells[row] - 1, columns[row] - 1) += count == nullptr ? 1 : count[row];
  }
  return people;
}

// [[Rcpp::export(rng = false)]]
double core_fisher_p(const Rcpp::NumericVector& events, const Rcpp::NumericVector& n) {
  require(has_size(events, n.size()) && all_within(n, 0, 1e12), "Each cohort needs two counts.");
  std::vector<accuracy::Cohort> cohorts;
  for (R_xlen_t k = 0; k < n.size(); ++k) {
    require(events[k] >= 0 && events[k] <= n[k], "A cohort has more events than people.");
    cohorts.push_back({std::round(n[k]), std::round(events[k])});
  }
  return accuracy::sampled_fisher_p(cohorts);
}

// The place of the last of each run of equal values.
// [[Rcpp::export(rng = false)]]
std::vector<int> core_run_ends(const Rcpp::NumericVector& values) {
  const auto rows = static_cast<int>(values.size());
  std::vector<int> ends;
  for (int row = 1; row <= rows; ++row) {
    if (row == rows || values[row] != values[row - 1]) ends.push_back(row);
  }
  return ends;
}
