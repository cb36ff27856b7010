#pragma once

#include <vector>

#include "numeric/matrix.h"

namespace difkit {

struct Count {
  double observed = 0;
  double expected = 0;
};

// The answers to one item of the people with one total score.
using CountRow = std::vector<Count>;

struct Pearson {
  double statistic = 0;
  Index free_cells = 0;  // None if no table is left in which every cell expects a person.
};

// Pearson's statistic, after sparse cells are pooled with their neighbours. Rows are in order of
// the total, and are equally long. The rules are those of mirt's itemfit(), so that results agree.
Pearson pooled_pearson(std::vector<CountRow> rows);

void add_row(const CountRow& from, CountRow& to);

}  // namespace difkit
