#include "dif/curves.h"

#include <algorithm>
#include <utility>

#include "numeric/pack.h"

namespace difkit {
namespace {

struct Addend {
  Index points;
  double share;
  const double* probability;  // At each trait level.
};

// The distribution of the total at one pack of trait levels. It follows only the band of totals
// that are not negligible there, which in a long test is a small part of them.
DIFKIT_KERNEL void convolve(const std::vector<std::vector<Addend>>& items, Index q,
                            std::vector<double>& scratch, Matrix& out) {
  constexpr double kNegligible = 1e-30;
  double* before = scratch.data();
  double* after = before + scratch.size() / 2;
  Pack::all(1).store(before);
  Window band{0, kLanes};
  for (const std::vector<Addend>& addends : items) {
    const Window grown{band.begin, band.end + addends.back().points * kLanes};
    std::fill(after + grown.begin, after + grown.end, 0.0);
    for (const Addend& addend : addends) {
      const Pack chance = Pack::load(addend.probability + q) * addend.share;
      double* shifted = after + addend.points * kLanes;
      for (Index s = band.begin; s < band.end; s += kLanes) {
        (Pack::load(before + s) * chance).add_to(shifted + s);
      }
    }
    std::swap(before, after);
    band = narrow(before, grown, kNegligible);
  }
  for (Index s = band.begin; s < band.end; s += kLanes) {
    Pack::load(before + s).store(&out(q, s / kLanes));
  }
}

}  // namespace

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
  std::vector<std::vector<Addend>> items;
  Index top = 0;
  for (Index j = 0; j < design_.item_count(); ++j) {
    if (outcomes(j).empty()) continue;
    std::vector<Addend>& addends = items.emplace_back();
    addends.reserve(outcomes(j).size());
    for (const Outcome& outcome : outcomes(j)) {
      addends.push_back({outcome.points, outcome.share, probability(j, outcome)});
    }
    top += addends.back().points;
  }
  Matrix result = Matrix::Zero(theta_.size(), top + 1);
  std::vector<double> scratch(2 * (top + 1) * kLanes);
  vectorised([&] {
    for (Index q = 0; q < theta_.size(); q += kLanes) convolve(items, q, scratch, result);
  });
  result.conservativeResize(levels_, Eigen::NoChange);
  return result;
}

}  // namespace difkit
