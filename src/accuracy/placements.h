#pragma once

#include <cstddef>

namespace difkit::accuracy {

// Rows in ascending order of their scores. A cohort outside 1 to `cohorts` is no cohort.
struct RankedPeople {
  const double* score;
  const int* is_case;
  const int* cohort;
  const double* counts;  // Null for one person a row.
  std::size_t rows;
  int cohorts;
};

// DeLong's placements, within each cohort: for a case, the share of non-cases who score lower, and
// for a non-case, the share of cases who score higher. A tie counts as half. The mean of either is
// the AUC. A row with no cohort, or with no one to be set against, gets 0.
void place(const RankedPeople& people, double* placements);

}  // namespace difkit::accuracy
