// Scans of the user's columns, in place. R decides what each distinct cell means.
// Rows and columns count from 1, as in R.
#include <algorithm>
#include <vector>

#include "bridge/runtime.h"
#include "responses/cell_index.h"

namespace {

using difkit::responses::CellIndex;

constexpr Rbyte kMissing = 255;

// Calls `visit` with a pointer to a column of a data frame or matrix.
template <typename Visit>
void visit_column(SEXP data, int column, Visit visit) {
  Rcpp::checkUserInterrupt();
  const bool frame = TYPEOF(data) == VECSXP;
  SEXP cells = frame ? VECTOR_ELT(data, column - 1) : data;
  const R_xlen_t start = frame ? 0 : R_xlen_t{column - 1} * Rf_nrows(data);
  switch (TYPEOF(cells)) {
    case LGLSXP:
      return visit(LOGICAL_RO(cells) + start);
    case INTSXP:
      return visit(INTEGER_RO(cells) + start);
    case REALSXP:
      return visit(REAL_RO(cells) + start);
    default:
      return visit(STRING_PTR_RO(cells) + start);
  }
}

// Calls `visit` with a function from a row to its category in one column.
template <typename Visit>
void visit_categories(SEXP data, int column, const Rcpp::IntegerVector& first,
                      const Rcpp::RawVector& categories, Visit visit) {
  visit_column(data, column, [&](const auto* cells) {
    CellIndex index;
    for (const int row : first) index.number_of(cells[row - 1]);
    const Rbyte* category = categories.begin();
    visit([&](int row) { return category[index.number_of(cells[row - 1])]; });
  });
}

}  // namespace

// For each column: the first row of each distinct cell, and how many people share it. A column is
// abandoned at CellIndex::kCapacity distinct cells. Empty `counts` mean one person a row.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_distinct_cells(const Rcpp::RObject& data, const Rcpp::IntegerVector& columns,
                               const Rcpp::IntegerVector& rows, const Rcpp::NumericVector& counts) {
  Rcpp::List result(columns.size());
  const double* count = counts.size() > 0 ? counts.begin() : nullptr;
  for (R_xlen_t j = 0; j < columns.size(); ++j) {
    std::vector<int> first;
    std::vector<double> people(CellIndex::kCapacity);
    visit_column(data, columns[j], [&](const auto* cells) {
      CellIndex index;
      for (const int row : rows) {
        const std::size_t number = index.number_of(cells[row - 1]);
        people[number] += count != nullptr ? count[row - 1] : 1.0;
        if (number < first.size()) continue;
        first.push_back(row);
        if (first.size() == people.size()) break;
      }
    });
    const bool complete = first.size() < people.size();
    people.resize(first.size());
    result[j] = Rcpp::List::create(Rcpp::Named("first") = first, Rcpp::Named("people") = people,
                                   Rcpp::Named("complete") = complete);
  }
  return result;
}

// The rows that hold an answer, and their categories. `first` comes from a complete scan of these
// rows, and `categories` gives each distinct cell's category.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_encode_cells(const Rcpp::RObject& data, const Rcpp::IntegerVector& columns,
                             const Rcpp::IntegerVector& rows, const Rcpp::List& first,
                             const Rcpp::List& categories) {
  std::vector<int> empty(rows.begin(), rows.end());
  for (R_xlen_t j = 0; j < columns.size() && !empty.empty(); ++j) {
    visit_categories(data, columns[j], first[j], categories[j], [&](auto category_of) {
      const auto answered = [&](int row) { return category_of(row) != kMissing; };
      empty.erase(std::remove_if(empty.begin(), empty.end(), answered), empty.end());
    });
  }
  Rcpp::IntegerVector kept = rows;
  if (!empty.empty()) {
    kept = Rcpp::IntegerVector(rows.size() - static_cast<R_xlen_t>(empty.size()));
    std::set_difference(rows.begin(), rows.end(), empty.begin(), empty.end(), kept.begin());
  }
  Rcpp::RawMatrix codes =
      Rcpp::no_init(static_cast<int>(kept.size()), static_cast<int>(columns.size()));
  for (R_xlen_t j = 0; j < columns.size(); ++j) {
    visit_categories(data, columns[j], first[j], categories[j], [&](auto category_of) {
      std::transform(kept.begin(), kept.end(), codes.begin() + j * kept.size(), category_of);
    });
  }
  return Rcpp::List::create(Rcpp::Named("rows") = kept, Rcpp::Named("codes") = codes);
}

// For each item, a groups by categories matrix of people. Empty `counts` mean one person a row.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_tally_codes(const Rcpp::RawMatrix& codes, const Rcpp::IntegerVector& categories,
                            const Rcpp::IntegerVector& group, int groups,
                            const Rcpp::NumericVector& counts) {
  Rcpp::List result(categories.size());
  const double* count = counts.size() > 0 ? counts.begin() : nullptr;
  const int* group_of = group.begin();
  const R_xlen_t rows = group.size();
  for (R_xlen_t j = 0; j < categories.size(); ++j) {
    Rcpp::checkUserInterrupt();
    const int answers = categories[j];
    // A last column takes the missing answers, which spares the loop a branch.
    std::vector<double> people(static_cast<std::size_t>(groups) * (answers + 1));
    const Rbyte* code = codes.begin() + j * rows;
    for (R_xlen_t i = 0; i < rows; ++i) {
      const int cell = std::min<int>(code[i], answers) * groups + group_of[i] - 1;
      people[cell] += count != nullptr ? count[i] : 1.0;
    }
    result[j] = Rcpp::NumericMatrix(groups, answers, people.begin());
  }
  return result;
}
