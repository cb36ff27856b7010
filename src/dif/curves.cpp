#include "dif/curves.h"

#include <algorithm>
#include <utility>

#include "numeric/pack.h"

namespace difkit {
namespace {

using Addends = std::vector<TestCurves::Addend>;

// The distribution of the total at one pack of trait levels, as items are added to it. It follows
// only the band of totals that are not negligible there, which in a long test is a small part.
class Totals {
 public:
  explicit Totals(Index top) : scratch_(2 * (top + 1) * kLanes) {}

  DIFKIT_KERNEL void reset() {
    before_ = scratch_.data();
    after_ = before_ + scratch_.size() / 2;
    Pack::all(1).store(before_);
    band = {0, kLanes};
  }

  // The first addend has no points.
  DIFKIT_KERNEL void add(const Addends& addends, Index q, double negligible) {
    const Window grown{band.begin, band.end + addends.back().points * kLanes};
    const Pack none = Pack::load(addends[0].probability + q) * addends[0].share;
    for (Index s = band.begin; s < grown.end; s += kLanes) {
      (s < band.end ? Pack::load(before_ + s) * none : Pack::all(0)).store(after_ + s);
    }
    for (auto addend = addends.begin() + 1; addend != addends.end(); ++addend) {
      const Pack chance = Pack::load(addend->probability + q) * addend->share;
      double* shifted = after_ + addend->points * kLanes;
      for (Index s = band.begin; s < band.end; s += kLanes) {
        (Pack::load(before_ + s) * chance).add_to(shifted + s);
      }
    }
    std::swap(before_, after_);
    band = grown.end - grown.begin > kNarrowBand ? narrow(before_, grown, negligible) : grown;
  }

  DIFKIT_KERNEL Pack at(Index place) const { return Pack::load(before_ + place); }

  Window band{};  // The total t is at the place t * kLanes.

 private:
  static constexpr Index kNarrowBand = 12 * kLanes;  // Trimming it would cost more than it saves.

  std::vector<double> scratch_;
  double* before_ = nullptr;
  double* after_ = nullptr;
};

Index top_total(const std::vector<Addends>& items) {
  Index top = 0;
  for (const Addends& addends : items) top += addends.back().points;
  return top;
}

// Levels by totals. The addends have a run of levels for each of `weights`, over which it averages.
Matrix distribution(const std::vector<Addends>& items, Index levels, const Vector& weights) {
  const Index top = top_total(items);
  Matrix result = Matrix::Zero(levels, top + 1);
  Totals totals(top);
  vectorised([&] {
    for (Index n = 0; n < levels * weights.size(); n += kLanes) {
      totals.reset();
      for (const Addends& addends : items) totals.add(addends, n, 1e-30);
      const double weight = weights[n / levels];
      double* out = &result(n % levels, 0);
      for (Index s = totals.band.begin; s < totals.band.end; s += kLanes) {
        (totals.at(s) * weight).add_to(out + s / kLanes * levels);
      }
    }
  });
  return result;
}

// A total is followed only while it has not reached `least`, but still may.
DIFKIT_KERNEL Pack reach(const std::vector<Addends>& items, Index left, Index least, Index q,
                         Totals& totals) {
  Pack reached = Pack::all(0);
  Window& band = totals.band;
  totals.reset();
  for (const Addends& addends : items) {
    totals.add(addends, q, 1e-14);
    left -= addends.back().points;
    for (; band.end > std::max(band.begin, least * kLanes); band.end -= kLanes) {
      reached = reached + totals.at(band.end - kLanes);
    }
    band.begin = std::max(band.begin, (least - left) * kLanes);
    if (band.begin >= band.end) break;
  }
  return reached;
}

}  // namespace

// Only Lord's method and results in format 1 merge answers. They split alike in every group.
std::vector<Outcome> item_outcomes(const Design& design, Index item, Index group,
                                   const std::vector<int>& points, const std::vector<int>& category,
                                   const MatrixView& tally) {
  if (tally.row(group).sum() == 0) return {};
  const bool modelled = design.modelled[group][item];
  const Vector people = modelled ? Vector(tally.colwise().sum()) : Vector(tally.row(group));
  Vector by_category = Vector::Zero(design.items[item].categories());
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
    : design_(design),
      own_(scoring[group]),
      other_(scoring[other]),
      grids_(design.subscales.size()),
      nested_(design.subscales.empty() ? 0 : design.items.size()) {}

void TestCurves::evaluate(const VectorView& own, const VectorView& other, const Vector& theta,
                          bool evenly_spaced) {
  levels_ = theta.size();
  theta_.setZero(round_up(levels_, kLanes));
  theta_.head(levels_) = theta;
  if (probability_.rows() != theta_.size()) lay_out();
  for (Index s = 0; s < design_.subscale_count(); ++s) {
    const Index needed =
        std::max(specific_nodes_needed(design_, s, own), specific_nodes_needed(design_, s, other));
    if (needed != grids_[s].size()) grids_[s] = SpecificGrid(needed);
  }
  for (Index j = 0; j < design_.item_count(); ++j) {
    if (outcomes(j).empty()) continue;
    evaluate_item(j, is_seen(j) ? own : other, {theta_.data(), theta_.size(), evenly_spaced});
  }
  expected_.setZero();
  for (Index j = 0; j < design_.item_count(); ++j) {
    for (const Outcome& outcome : outcomes(j)) {
      if (outcome.points == 0) continue;
      expected_.col(j) += static_cast<double>(outcome.points) * outcome.share *
                          Eigen::Map<const Vector>(probability(j, outcome), theta_.size());
    }
  }
}

void TestCurves::evaluate_item(Index j, const VectorView& column, Levels levels) {
  const Item& item = design_.items[j];
  if (!item.in_subscale()) {
    return item.model->probabilities(column.data() + item.slope_row(), levels,
                                     &probability_(0, item.answers.first));
  }
  const SpecificGrid& grid = grids_[item.subscale];
  nested_[j].evaluate(item, column, levels, grid);
  vectorised([&] {
    for (Index k = 0; k < item.categories(); ++k) {
      average_over(grid, &nested_[j].probability()(0, k), levels.count,
                   &probability_(0, item.answers[k]));
    }
  });
}

void TestCurves::lay_out() {
  probability_.setOnes(theta_.size(), design_.answers + 1);
  expected_.resize(theta_.size(), design_.item_count());
  addends_.clear();
  for (Index j = 0; j < design_.item_count(); ++j) {
    if (outcomes(j).empty() || design_.items[j].in_subscale()) continue;
    Addends& addends = addends_.emplace_back();
    for (const Outcome& outcome : outcomes(j)) {
      addends.push_back({outcome.points, outcome.share, probability(j, outcome)});
    }
  }
}

const double* TestCurves::probability(Index item, const Outcome& outcome) const {
  const bool constant = outcome.category == Outcome::kAnyCategory;
  return &probability_(0,
                       constant ? design_.answers : design_.items[item].answers[outcome.category]);
}

Vector TestCurves::expected_total() const {
  Vector sum = Vector::Zero(levels_);
  for (Index j = 0; j < design_.item_count(); ++j) sum += expected_item(j);
  return sum;
}

// Trait levels by the subscale's totals. Its items are independent at each node of its factor.
Matrix TestCurves::subscale_distribution(Index subscale) const {
  const SpecificGrid& grid = grids_[subscale];
  const Vector ones = Vector::Ones(theta_.size() * grid.size());
  std::vector<Addends> items;
  for (const Index j : design_.subscales[subscale]) {
    if (outcomes(j).empty()) continue;
    Addends& addends = items.emplace_back();
    for (const auto& [points, category, share] : outcomes(j)) {
      const bool constant = category == Outcome::kAnyCategory;
      addends.push_back(
          {points, share, constant ? ones.data() : &nested_[j].probability()(0, category)});
    }
  }
  return distribution(items, theta_.size(), grid.weights);
}

// A subscale adds to the total as one item does (Cai 2015). Its addends point into `subscales`.
std::vector<Addends> TestCurves::all_addends(std::vector<Matrix>& subscales) const {
  std::vector<Addends> all = addends_;
  subscales.resize(design_.subscales.size());
  for (Index s = 0; s < design_.subscale_count(); ++s) {
    subscales[s] = subscale_distribution(s);
    Addends& addends = all.emplace_back();
    for (Index t = 0; t < subscales[s].cols(); ++t) addends.push_back({t, 1, &subscales[s](0, t)});
  }
  return all;
}

Matrix TestCurves::score_distribution() const {
  std::vector<Matrix> subscales;
  return distribution(all_addends(subscales), theta_.size(), Vector::Ones(1)).topRows(levels_);
}

Vector TestCurves::chance_of_reaching(Index least) const {
  std::vector<Matrix> subscales;
  const std::vector<Addends> with_subscales =
      grids_.empty() ? std::vector<Addends>() : all_addends(subscales);
  const std::vector<Addends>& addends = grids_.empty() ? addends_ : with_subscales;
  const Index top = top_total(addends);
  Vector result(theta_.size());
  Totals totals(top);
  vectorised([&] {
    for (Index q = 0; q < theta_.size(); q += kLanes) {
      reach(addends, top, least, q, totals).store(&result[q]);
    }
  });
  return result.head(levels_);
}

}  // namespace difkit
