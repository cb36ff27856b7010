#include "misfit/residuals.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "irt/trait_scores.h"
#include "numeric/pack.h"

namespace difkit {
namespace {

constexpr Index kSlice = 512;
constexpr Index kMoments = 3;  // Of a residual: powers 0, 1 and 2.

// Weighted sums. A pair's moments are those of everyone, less those of the people who skipped the
// other item, so that missing answers cost in proportion to their number.
struct Sums {
  explicit Sums(Index items)
      : products(Matrix::Zero(items, items)), moments(Matrix::Zero(kMoments * items, items + 1)) {}

  Eigen::Vector3d everyone(Index item) const {
    return moments.block<kMoments, 1>(kMoments * item, products.cols());
  }
  Eigen::Vector3d answering(Index item, Index other) const {
    return everyone(item) - moments.block<kMoments, 1>(kMoments * item, other);
  }

  Matrix products;
  Matrix moments;  // A column for those who skipped each item, and then one for everyone.
};

// Items by people: the expected category. The trait and the covariates enter an item only through
// its log-odds, so one table with a slope of 1 serves everyone.
Matrix expected_answers(const Design& design, const Matrix& columns, const MatrixView& covariates,
                        const VectorView& theta) {
  const auto effects = columns.rightCols(design.covariates);
  Vector log_odds = Vector::Zero(round_up(theta.size(), kLanes));
  Matrix expected = Matrix::Zero(log_odds.size(), design.item_count());
  NestedTable table;
  for (Index j = 0; j < design.item_count(); ++j) {
    const Item& item = design.items[j];
    const auto effect_on = [&](Index row) {
      return effects.row(row).lazyProduct(covariates).transpose().array();
    };
    log_odds.head(theta.size()) =
        (columns(item.slope_row(), 0) + effect_on(item.slope_row())) * theta.array() +
        effect_on(item.intercept_rows().first);
    Vector column = columns.col(0);
    column[item.slope_row()] = 1;
    const SpecificGrid grid(
        item.in_subscale() ? specific_nodes_needed(design, item.subscale, column) : 1);
    table.evaluate(item, column, {log_odds.data(), log_odds.size(), false}, grid);
    const Vector categories =
        Vector::LinSpaced(item.categories(), 0, static_cast<double>(item.categories() - 1));
    const Vector by_node = table.probability().lazyProduct(categories);
    average_over(grid, by_node.data(), log_odds.size(), &expected(0, j));
  }
  return expected.topRows(theta.size()).transpose();
}

void add_slice(const Design& design, const Sample& sample, Index first, Matrix values, Sums& sums) {
  const Index items = design.item_count();
  std::vector<Index> answers;
  std::vector<Index> skipped;
  Vector moments(kMoments * items);
  for (Index p = 0; p < values.cols(); ++p) {
    sample.read_answers(first + p, answers);
    const double weight = sample.weight[first + p];
    const double root = std::sqrt(weight);
    skipped.clear();
    for (Index j = 0; j < items; ++j) {
      const bool answered = answers[j] < design.items[j].categories();
      const double residual = answered ? static_cast<double>(answers[j]) - values(j, p) : 0;
      if (!answered) skipped.push_back(j);
      moments[kMoments * j] = answered ? weight : 0;
      moments[kMoments * j + 1] = weight * residual;
      moments[kMoments * j + 2] = weight * residual * residual;
      values(j, p) = root * residual;
    }
    sums.moments.col(items) += moments;
    for (const Index j : skipped) sums.moments.col(j) += moments;
  }
  sums.products += gram(values);
}

double correlate(const Sums& sums, Index i, Index j) {
  constexpr double kRounding = 1e-10;  // What the subtractions may leave of nothing.
  const Eigen::Vector3d x = sums.answering(i, j);
  const Eigen::Vector3d y = sums.answering(j, i);
  const double x_spread = x[2] - x[1] * x[1] / x[0];
  const double y_spread = y[2] - y[1] * y[1] / x[0];
  const bool varies = x[0] > 0 && x_spread > kRounding * sums.everyone(i)[2] &&
                      y_spread > kRounding * sums.everyone(j)[2];
  if (!varies) return std::numeric_limits<double>::quiet_NaN();
  const double covariation = sums.products(i, j) - x[1] * y[1] / x[0];
  return std::clamp(covariation / std::sqrt(x_spread) / std::sqrt(y_spread), -1.0, 1.0);
}

}  // namespace

ResidualCorrelations residual_correlations(const Study& study, const Calibration& calibration,
                                           Index group, Executor& executor) {
  const Design& design = study.design;
  const Sample& sample = study.samples[group];
  const Index items = design.item_count();
  const Vector theta = trait_scores(study, calibration, group, executor).mean;
  const Matrix columns = group_columns(design, calibration, group);
  Sums sums(items);
  for (Index first = 0; first < sample.size(); first += kSlice) {
    const Span slice{first, std::min(kSlice, sample.size() - first)};
    add_slice(
        design, sample, first,
        expected_answers(design, columns, slice.columns_of(sample.covariates), slice.of(theta)),
        sums);
    executor.advance(slice.size);
    executor.checkpoint();
  }
  return {
      Matrix::NullaryExpr(items, items, [&](Index i, Index j) { return correlate(sums, i, j); }),
      Matrix::NullaryExpr(
          items, items, [&](Index i, Index j) { return std::max(sums.answering(i, j)[0], 0.0); })};
}

}  // namespace difkit
