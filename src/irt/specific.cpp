#include "irt/specific.h"

#include <algorithm>
#include <cmath>

#include "irt/item_table.h"

namespace difkit {
namespace {

constexpr double kSpecificEnd = 5;
constexpr double kMostSpecificNodes = 81;

Vector subscale_information(const Layout& layout, Index subscale, const VectorView& column,
                            const Vector& theta) {
  const SpecificGrid grid(specific_nodes_needed(layout, subscale, column));
  Eigen::ArrayXd of_trait = Eigen::ArrayXd::Zero(theta.size());
  Eigen::ArrayXd of_both = of_trait;
  Eigen::ArrayXd of_factor = of_trait + 1;
  Eigen::ArrayXd mean(theta.size());
  NestedTable table;
  for (const Index j : layout.subscales[subscale]) {
    const Item& item = layout.items[j];
    table.evaluate(item, column, {theta.data(), theta.size(), false}, grid);
    const Vector own = ItemTable(*item.model, table.parameters(), table.log_odds()).information();
    vectorised([&] { average_over(grid, own.data(), theta.size(), mean.data()); });
    const double slope = column[item.slope_row()];
    const double specific = column[item.specific_row()];
    of_trait += slope * slope * mean;
    of_both += slope * specific * mean;
    of_factor += specific * specific * mean;
  }
  return of_trait - of_both.square() / of_factor;
}

}  // namespace

SpecificGrid::SpecificGrid(Index count) : nodes(Vector::Zero(count)) {
  if (count > 1) nodes.setLinSpaced(-kSpecificEnd, kSpecificEnd);
  weights = (-nodes.array().square() / 2).exp();
  weights /= weights.sum();
}

// As nodes_needed(), but looser: the errors alternate along the trait, and so cancel.
Index specific_nodes_needed(const Layout& layout, Index subscale, const VectorView& column) {
  double precision = 1;
  double steepest = 0;
  for (const Index j : layout.subscales[subscale]) {
    const Item& item = layout.items[j];
    const double slope = std::abs(column[item.specific_row()]);
    precision += slope * slope * item.model->most_information();
    steepest = std::max(steepest, slope);
  }
  const double per_unit = std::max({1.0, 0.75 * std::sqrt(precision), 0.55 * steepest});
  return static_cast<Index>(std::min(kMostSpecificNodes, 2 * kSpecificEnd * per_unit + 1.5));
}

void NestedTable::evaluate(const Item& item, const VectorView& column, Levels theta,
                           const SpecificGrid& grid) {
  parameters_ = item.model_rows().of(column);
  const double specific = item.in_subscale() ? column[item.specific_row()] : 0;
  log_odds_.resize(theta.count * grid.size());
  for (Index r = 0; r < grid.size(); ++r) {
    log_odds_.segment(r * theta.count, theta.count) =
        parameters_[0] * Vector::Map(theta.theta, theta.count).array() + specific * grid.nodes[r];
  }
  parameters_[0] = 1;
  probability_.resize(log_odds_.size(), item.categories());
  item.model->probabilities(parameters_.data(),
                            {log_odds_.data(), log_odds_.size(), theta.evenly_spaced, grid.size()},
                            probability_.data());
}

Vector trait_information(const Layout& layout, const VectorView& column, const Vector& theta) {
  Vector sum = Vector::Zero(theta.size());
  for (const Item& item : layout.items) {
    if (!item.in_subscale())
      sum += ItemTable(*item.model, item.rows.of(column), theta).information();
  }
  for (Index s = 0; s < layout.subscale_count(); ++s) {
    sum += subscale_information(layout, s, column, theta);
  }
  return sum;
}

}  // namespace difkit
