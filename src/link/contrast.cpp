#include "link/contrast.h"

#include <cmath>

namespace difkit {
namespace {

// A flat item can differ in its log-odds too, though no shift of the trait would move them.
constexpr double kLeastSlope = 0.5;

// One of an item's parameters that may differ.
struct Row {
  Index number;  // Among the item's.
  double steps;  // Of slope * theta in its log-odds, against those of the lowest answer.
  double pooled;
};

std::vector<Row> group_rows(const Design& design, const ParameterMap& map, Index j, Index group,
                            const Vector& pooled) {
  const Item& item = design.items[j];
  const Index lowest = item.model->sums_thresholds() ? map.lowest(j, group) : 0;
  const double origin = lowest > 0 ? pooled[item.rows[lowest]] : 0;
  std::vector<Row> rows;
  for (Index k = design.first_tested(); k < item.categories(); ++k) {
    if (!map.is_free(item.rows[k], group)) continue;
    const double value = pooled[item.rows[k]];
    rows.push_back(k == 0 ? Row{0, 0, value}
                          : Row{k, item.model->steps(k - lowest), value - origin});
  }
  return rows;
}

// A covariate moves the intercepts together, as if the item had one, at their mean.
std::vector<Row> covariate_rows(const Design& design, const ParameterMap& map, Index j,
                                const Vector& pooled) {
  Index group = 0;
  while (!design.modelled[group][j]) ++group;
  std::vector<Row> rows;
  Row intercept{1, 0, 0};
  for (const Row& row : group_rows(design, map, j, group, pooled)) {
    if (row.number == 0) rows.push_back(row);
    intercept.steps += row.steps;
    intercept.pooled += row.number == 0 ? 0 : row.pooled;
  }
  rows.push_back({1, 1, intercept.pooled / intercept.steps});
  return rows;
}

// Where intercepts are sums, one threshold moves every intercept from its own upward.
Matrix ways_of_differing(const Item& item, const std::vector<Row>& rows, double slope) {
  const double unit = std::copysign(std::hypot(slope, kLeastSlope), slope);
  const auto size = static_cast<Index>(rows.size());
  Matrix ways = Matrix::Zero(size, size + 2);
  for (Index r = 0; r < size; ++r) {
    ways(r, 0) = unit * rows[r].steps;
    ways(r, 1) = rows[r].number == 0 ? unit : rows[r].pooled;
    for (Index c = item.model->sums_thresholds() ? 0 : r; c <= r; ++c) {
      if (rows[c].number > 0) ways(r, c + 2) = unit;
    }
  }
  return ways;
}

Contrast new_contrast(const Design& design, const ParameterMap& map, Index j, Index column,
                      const Vector& pooled) {
  const Item& item = design.items[j];
  const bool is_group = column < design.group_count();
  const std::vector<Row> rows =
      is_group ? group_rows(design, map, j, 0, pooled) : covariate_rows(design, map, j, pooled);
  const double slope = pooled[item.slope_row()];
  Contrast contrast{j,
                    item.subscale,
                    slope,
                    {},
                    {},
                    Vector(rows.size()),
                    Vector(rows.size()),
                    ways_of_differing(item, rows, slope)};
  for (const Row& row : rows) {
    contrast.stretch[contrast.size()] = row.number == 0 ? slope : 0;
    contrast.shift[contrast.size()] = row.steps * slope;
    if (is_group) contrast.reference.push_back(map.index()(item.rows[row.number], 0));
    contrast.focal.push_back(map.index()(item.rows[row.number], column));
  }
  return contrast;
}

}  // namespace

Vector Contrast::difference(const Vector& free) const {
  return Vector::NullaryExpr(size(), [&](Index r) {
    return free[focal[r]] - (reference.empty() ? 0 : free[reference[r]]);
  });
}

Matrix Contrast::covariance(Spread spread) const {
  Vector sds = Vector::Constant(ways.cols(), spread.threshold);
  sds.head<2>() << spread.shift, spread.slope;
  return gram(ways * sds.asDiagonal());
}

std::vector<Contrast> list_contrasts(const Design& design, const ParameterMap& map, Index column,
                                     const std::vector<Index>& order, const Vector& pooled) {
  std::vector<Contrast> contrasts;
  for (const Index j : order) {
    const auto intercepts = design.items[j].intercept_rows().of(map.index().col(column));
    if ((intercepts.array() == ParameterMap::kFixed).all()) continue;
    if (column < design.group_count() && !design.modelled[0][j]) continue;
    contrasts.push_back(new_contrast(design, map, j, column, pooled));
  }
  return contrasts;
}

}  // namespace difkit
