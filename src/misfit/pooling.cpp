#include "misfit/pooling.h"

#include <algorithm>
#include <cmath>

namespace difkit {
namespace {

using Rows = std::vector<CountRow>;

void add_count(const Count& from, Count& to) {
  to.observed += from.observed;
  to.expected += from.expected;
}

double people(const CountRow& row) {
  double sum = 0;
  for (const Count& count : row) sum += count.observed;
  return sum;
}

bool is_sparse(const CountRow& row) {
  return std::any_of(row.begin(), row.end(), [](const Count& x) { return x.expected < 1; });
}

// Moves an element into the smaller of its neighbours, the earlier on a tie.
template <typename T, typename Size, typename Add>
void join_neighbour(std::vector<T>& all, std::size_t at, const Size& size, const Add& add) {
  const bool back = at + 1 == all.size() || (at > 0 && size(all[at - 1]) <= size(all[at + 1]));
  add(all[at], all[back ? at - 1 : at + 1]);
  all.erase(all.begin() + static_cast<Index>(at));
}

// A total that fewer than two people have joins the next. Under weights, people are not whole.
Rows pool_lone_people(const Rows& rows) {
  const auto is_lone = [](const CountRow& row) { return people(row) < 1.5; };
  Rows pooled(1);
  for (const CountRow& row : rows) {
    if (!is_lone(pooled.back())) pooled.emplace_back();
    add_row(row, pooled.back());
  }
  if (pooled.size() > 1 && is_lone(pooled.back())) {
    join_neighbour(pooled, pooled.size() - 1, people, add_row);
  }
  return pooled;
}

void pool_categories(CountRow& row) {
  const auto expected = [](const Count& count) { return count.expected; };
  while (row.size() > 2 && is_sparse(row)) {
    std::size_t least = 0;
    for (std::size_t k = 1; k < row.size(); ++k) {
      if (row[k].expected <= row[least].expected) least = k;
    }
    join_neighbour(row, least, expected, add_count);
  }
}

// Shortens the longest rows while their last cells are rare in the table as a whole.
void pool_last_cells(Rows& rows, std::size_t width) {
  const auto height = static_cast<double>(rows.size());
  for (; width > 2; --width) {
    double longest = 0;
    double expected = 0;
    for (const CountRow& row : rows) {
      if (row.size() < width) continue;
      ++longest;
      expected += row.back().expected;
    }
    if (expected >= std::ceil(height / 10) && longest >= height / 20) return;
    for (CountRow& row : rows) {
      if (row.size() < width) continue;
      add_count(row.back(), row[width - 2]);
      row.pop_back();
    }
  }
}

void pool_totals(Rows& rows) {
  while (rows.size() > 1) {
    const auto sparse = std::find_if(rows.begin(), rows.end(), is_sparse);
    if (sparse == rows.end()) return;
    join_neighbour(rows, sparse - rows.begin(), people, add_row);
  }
}

}  // namespace

void add_row(const CountRow& from, CountRow& to) {
  to.resize(std::max(to.size(), from.size()));
  for (std::size_t k = 0; k < from.size(); ++k) add_count(from[k], to[k]);
}

Pearson pooled_pearson(std::vector<CountRow> rows) {
  const std::size_t categories = rows.front().size();
  rows = pool_lone_people(rows);
  for (CountRow& row : rows) pool_categories(row);
  pool_last_cells(rows, categories);
  pool_totals(rows);
  Pearson result;
  if (is_sparse(rows.front())) return result;
  for (const CountRow& row : rows) {
    for (const Count& x : row)
      result.statistic += std::pow(x.observed - x.expected, 2) / x.expected;
    result.free_cells += static_cast<Index>(row.size()) - 1;
  }
  return result;
}

}  // namespace difkit
