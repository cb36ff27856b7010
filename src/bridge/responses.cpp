// Scans of the user's columns, in place. R decides what each distinct cell means.
// Rows and columns count from 1, as in R.
#include <algorithm>
#include <array>
#include <vector>

#include "bridge/require.h"
#include "bridge/runtime.h"
#include "responses/cell_index.h"
#include "responses/pair_counts.h"

namespace {

using namespace difkit::bridge;
using difkit::responses::CellIndex;

constexpr Rbyte kMissing = 255;

// The highest of some places, which count from 1, or 0 if there are none.
int last_place(const Rcpp::IntegerVector& places) {
  int lowest = 1;
  int highest = 0;
  for (const int place : places) {
    lowest = std::min(lowest, place);
    highest = std::max(highest, place);
  }
  require(lowest == 1, "Places count from 1.");
  return highest;
}

// Calls `visit` with a pointer to a column of a data frame or matrix, which must reach `last_row`.
template <typename Visit>
void visit_column(SEXP data, int column, int last_row, Visit visit) {
  Rcpp::checkUserInterrupt();
  const bool frame = TYPEOF(data) == VECSXP;
  require(frame || Rf_isMatrix(data) == TRUE, "The data must be a data frame or a matrix.");
  require(column >= 1 && column <= (frame ? Rf_xlength(data) : Rf_ncols(data)),
          "There is no such column.");
  SEXP cells = frame ? VECTOR_ELT(data, column - 1) : data;
  require(last_row <= (frame ? Rf_xlength(cells) : Rf_nrows(data)), "There is no such row.");
  const R_xlen_t start = frame ? 0 : R_xlen_t{column - 1} * Rf_nrows(data);
  switch (TYPEOF(cells)) {
    case LGLSXP:
      return visit(LOGICAL_RO(cells) + start);
    case INTSXP:
      return visit(INTEGER_RO(cells) + start);
    case REALSXP:
      return visit(REAL_RO(cells) + start);
    default:
      require(TYPEOF(cells) == STRSXP, "A column must hold numbers, logicals or text.");
      return visit(STRING_PTR_RO(cells) + start);
  }
}

// Calls `visit` with a function from a row to the entry of `meanings` for its cell. `first` holds
// the first row of each distinct cell.
template <typename Meanings, typename Visit>
void visit_meanings(SEXP data, int column, int last_row, const Rcpp::IntegerVector& first,
                    const Meanings& meanings, Visit visit) {
  require(first.size() <= CellIndex::kCapacity && has_size(meanings, first.size()),
          "Each distinct cell needs a meaning.");
  visit_column(data, column, std::max(last_row, last_place(first)), [&](const auto* cells) {
    CellIndex index;
    for (const int row : first) index.number_of(cells[row - 1]);
    visit([&index, cells, meaning = meanings.begin(), known = first.size()](int row) {
      const int number = index.number_of(cells[row - 1]);
      require(number < known, "A cell was not in the scan.");
      return meaning[number];
    });
  });
}

// Calls `visit` with a function from a 0-based row to its people. Without counts they are integers,
// whose sums are quicker.
template <typename Visit>
auto visit_people(const Rcpp::NumericVector& counts, Visit visit) {
  if (counts.size() == 0) return visit([](R_xlen_t) { return 1; });
  return visit([count = counts.begin()](R_xlen_t row) { return count[row]; });
}

template <typename Cell, typename People>
Rcpp::List distinct_cells(const Cell* cells, const Rcpp::IntegerVector& rows, People people_in) {
  std::array<int, CellIndex::kCapacity> first{};
  std::array<decltype(people_in(0)), CellIndex::kCapacity> people{};
  CellIndex index;
  int size = 0;
  for (const int row : rows) {
    const int number = index.number_of(cells[row - 1]);
    people[number] += people_in(row - 1);
    if (number < size) continue;
    first[size++] = row;
    if (size == CellIndex::kCapacity) break;
  }
  return Rcpp::List::create(
      Rcpp::Named("first") = Rcpp::IntegerVector(first.begin(), first.begin() + size),
      Rcpp::Named("people") = Rcpp::NumericVector(people.begin(), people.begin() + size),
      Rcpp::Named("complete") = size < CellIndex::kCapacity);
}

}  // namespace

// For each column: the first row of each distinct cell, and how many people share it. A column is
// abandoned at CellIndex::kCapacity distinct cells. Empty `counts` mean one person a row.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_distinct_cells(const Rcpp::RObject& data, const Rcpp::IntegerVector& columns,
                               const Rcpp::IntegerVector& rows, const Rcpp::NumericVector& counts) {
  const int last_row = last_place(rows);
  require(counts.size() == 0 || counts.size() >= last_row, "The counts do not match the rows.");
  Rcpp::List result(columns.size());
  for (R_xlen_t j = 0; j < columns.size(); ++j) {
    visit_column(data, columns[j], last_row, [&](const auto* cells) {
      result[j] = visit_people(counts, [&](auto in) { return distinct_cells(cells, rows, in); });
    });
  }
  return result;
}

// The level of each of `rows` in one column. `first` comes from a complete scan of these rows, and
// `levels` gives each distinct cell's level.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector core_cell_levels(const Rcpp::RObject& data, int column,
                                     const Rcpp::IntegerVector& rows,
                                     const Rcpp::IntegerVector& first,
                                     const Rcpp::IntegerVector& levels) {
  Rcpp::IntegerVector result = Rcpp::no_init(rows.size());
  visit_meanings(data, column, last_place(rows), first, levels, [&](auto level_of) {
    std::transform(rows.begin(), rows.end(), result.begin(), level_of);
  });
  return result;
}

// The rows that hold an answer, and their categories. `first` comes from a complete scan of these
// rows, and `categories` gives each distinct cell's category.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_encode_cells(const Rcpp::RObject& data, const Rcpp::IntegerVector& columns,
                             const Rcpp::IntegerVector& rows, const Rcpp::List& first,
                             const Rcpp::List& categories) {
  require(has_size(first, columns.size()) && has_size(categories, columns.size()),
          "Each column needs its cells and their categories.");
  require(std::is_sorted(rows.begin(), rows.end()), "The rows must ascend.");
  const int last_row = last_place(rows);
  const auto visit_categories = [&](R_xlen_t j, auto visit) {
    visit_meanings(data, columns[j], last_row, first[j], Rcpp::RawVector(categories[j]), visit);
  };
  std::vector<int> empty(rows.begin(), rows.end());
  for (R_xlen_t j = 0; j < columns.size() && !empty.empty(); ++j) {
    visit_categories(j, [&](auto category_of) {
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
    visit_categories(j, [&](auto category_of) {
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
  require(has_size(categories, codes.ncol()) && all_within(categories, 0, kMissing),
          "The categories do not match the columns.");
  require(has_size(group, codes.nrow()) && last_place(group) <= groups,
          "The groups do not match the rows.");
  require_counts(counts, codes.nrow());
  Rcpp::List result(categories.size());
  const int* group_of = group.begin();
  const R_xlen_t rows = group.size();
  for (R_xlen_t j = 0; j < categories.size(); ++j) {
    Rcpp::checkUserInterrupt();
    const int answers = categories[j];
    const Rbyte* code = codes.begin() + j * rows;
    result[j] = visit_people(counts, [=](auto people_in) {
      // A last column takes the missing answers, which spares the loop a branch.
      std::vector<decltype(people_in(0))> people(static_cast<std::size_t>(groups) * (answers + 1));
      for (R_xlen_t i = 0; i < rows; ++i) {
        people[std::min<int>(code[i], answers) * groups + group_of[i] - 1] += people_in(i);
      }
      return Rcpp::NumericMatrix(groups, answers, people.begin());
    });
  }
  return result;
}

// How many people in `rows` gave each pair of answers to the items in `columns`. The matrix has a
// row and a column for each category of each item. Empty `counts` mean one person a row.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_count_pairs(const Rcpp::RawMatrix& codes, const Rcpp::IntegerVector& rows,
                                     const Rcpp::IntegerVector& columns,
                                     const Rcpp::IntegerVector& categories,
                                     const Rcpp::NumericVector& counts) {
  require(last_place(rows) <= codes.nrow(), "There is no such row.");
  require(last_place(columns) <= codes.ncol(), "There is no such column.");
  require(has_size(categories, columns.size()) && all_within(categories, 0, kMissing),
          "The categories do not match the columns.");
  require_counts(counts, codes.nrow());
  std::vector<const Rbyte*> items;
  for (const int column : columns) {
    items.push_back(codes.begin() + R_xlen_t{column - 1} * codes.nrow());
  }
  difkit::responses::PairCounts pairs(items, Rcpp::as<std::vector<int>>(categories));
  visit_people(counts, [&](auto people_in) {
    for (const int row : rows) pairs.add(row - 1, people_in(row - 1));
  });
  const Eigen::MatrixXd table = pairs.table();
  return {static_cast<int>(table.rows()), static_cast<int>(table.cols()), table.data()};
}
