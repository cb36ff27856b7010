#include "remedy/chances.h"

#include "numeric/pack.h"

namespace difkit {

Chances::Chances(const Design& design, const Scoring& scoring, const GroupDraws& group)
    : scoring_(scoring),
      group_(group),
      comparison_(design, scoring, group.grid, group.draws.sides),
      weights_(
          Vector::Zero(round_up(group.grid.nodes.size() * group.people.weights.size(), kLanes))),
      reference_(design.item_count()),
      focal_(design.item_count()) {}

void Chances::load(Index draw) {
  const PairDraws& draws = group_.draws;
  const Index nodes = group_.grid.nodes.size();
  for (Index k = 0; k < group_.people.weights.size(); ++k) {
    comparison_.load(draws, draw, group_.people.points.col(k));
    comparison_.evaluate_over_focal_group();
    const Span levels{k * nodes, nodes};
    levels.of(weights_) = group_.people.weights[k] * comparison_.weights();
    copy(comparison_.reference(), draws.sides.reference, levels, reference_);
    copy(comparison_.focal(), draws.sides.focal, levels, focal_);
  }
}

void Chances::copy(const TestCurves& curves, Index group, Span levels, ItemChances& items) const {
  for (Index j = 0; j < comparison_.design().item_count(); ++j) {
    const std::vector<Outcome>& outcomes = scoring_[group][j];
    if (levels.first == 0) {
      items[j].setZero(weights_.size(), outcomes.empty() ? 1 : outcomes.back().points + 1);
    }
    if (outcomes.empty()) items[j].setOnes();
    for (const Outcome& outcome : outcomes) {
      levels.of(items[j].col(outcome.points)) += outcome.share * curves.chance_of(j, outcome);
    }
  }
}

ItemMoments::ItemMoments(const ItemChances& items)
    : mean(Matrix::Zero(items.at(0).rows(), static_cast<Index>(items.size()))), variance(mean) {
  for (Index j = 0; j < mean.cols(); ++j) {
    for (Index k = 1; k < items[j].cols(); ++k) {
      mean.col(j) += static_cast<double>(k) * items[j].col(k);
      variance.col(j) += static_cast<double>(k * k) * items[j].col(k);
    }
  }
  variance -= mean.cwiseAbs2();
}

}  // namespace difkit
