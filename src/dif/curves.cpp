#include "dif/curves.h"

#include <utility>

#include "numeric/pack.h"

namespace difkit {

// A merged category splits the same way in every group, so that anchors stay equal.
std::vector<Outcome> item_outcomes(const Design& design, Index item, Index group,
                                   const std::vector<int>& points, const std::vector<int>& category,
                                   const MatrixView& tally) {
  if (tally.row(group).sum() == 0) return {};
  const bool modelled = design.modelled[group][item];
  const Vector people = modelled ? Vector(tally.colwise().sum()) : Vector(tally.row(group));
  Vector by_category = Vector::Zero(design.items[item].categories);
  for (Index v = 0; v < people.size(); ++v) by_category[category[v]] += people[v];
  std::vector<Outcome> outcomes;
  for (Index v = 0; v < people.size(); ++v) {
    const double total = modelled ? by_category[category[v]] : people.sum();
    outcomes.push_back(
        {points[v], modelled ? category[v] : Outcome::kAnyCategory, people[v] / total});
  }
  return outcomes;
}

TestCurves::TestCurves(const Design& design, const Scoring& scoring, Index group, Index other)
    : design_(design), scoring_(scoring) {
  for (Index j = 0; j < design.item_count(); ++j) {
    Index source = scoring[group][j].empty() ? other : group;
    for (Index g = 0; scoring[source][j].empty() && g < design.group_count(); ++g) source = g;
    source_.push_back(source);
  }
}

void TestCurves::evaluate(const Calibration& calibration, const Vector& theta) {
  levels_ = theta.size();
  theta_.setZero(round_up(levels_, kLanes));
  theta_.head(levels_) = theta;
  probability_.resize(theta_.size(), design_.shape_row() + 1);
  probability_.rightCols(1).setOnes();
  for (Index j = 0; j < design_.item_count(); ++j) {
    const Item& item = design_.items[j];
    category_probabilities(item, &calibration(item.offset, source_[j]), theta_.data(),
                           theta_.size(), &probability_(0, item.offset));
  }
}

const double* TestCurves::probability(Index item, const Outcome& outcome) const {
  const bool constant = outcome.category == Outcome::kAnyCategory;
  return &probability_(
      0, constant ? design_.shape_row() : design_.items[item].offset + outcome.category);
}

void TestCurves::add_expected(Index item, Vector& sum) const {
  for (const Outcome& outcome : outcomes(item)) {
    if (outcome.points == 0) continue;
    sum += static_cast<double>(outcome.points) * outcome.share *
           Eigen::Map<const Vector>(probability(item, outcome), levels_);
  }
}

Vector TestCurves::expected_item(Index item) const {
  Vector sum = Vector::Zero(levels_);
  add_expected(item, sum);
  return sum;
}

Vector TestCurves::expected_total() const {
  Vector sum = Vector::Zero(levels_);
  for (Index j = 0; j < design_.item_count(); ++j) add_expected(j, sum);
  return sum;
}

Matrix TestCurves::score_distribution() const {
  // Every sum starts from this floor, to keep clear of subnormal numbers, which are slow.
  constexpr double kFloor = 1e-100;
  const Index nodes = theta_.size();
  Index top = 0;
  for (Index j = 0; j < design_.item_count(); ++j) {
    if (!outcomes(j).empty()) top += outcomes(j).back().points;
  }
  Matrix before = Matrix::Ones(nodes, top + 1);
  Matrix after(nodes, top + 1);
  Index reached = 0;
  for (Index j = 0; j < design_.item_count(); ++j) {
    if (outcomes(j).empty()) continue;
    after.leftCols(reached + outcomes(j).back().points + 1).setConstant(kFloor);
    for (const Outcome& outcome : outcomes(j)) {
      const Vector chance =
          outcome.share * Eigen::Map<const Vector>(probability(j, outcome), nodes);
      vectorised([&] {
        for (Index s = 0; s <= reached; ++s) {
          add_product(&after(0, s + outcome.points), &before(0, s), chance.data(), {0, nodes});
        }
      });
    }
    reached += outcomes(j).back().points;
    before.swap(after);
  }
  return before.topRows(levels_);
}

}  // namespace difkit
