#include "dif/subset.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace difkit {
namespace {

constexpr int kLinkRounds = 6;
constexpr double kLinkTolerance = 0.01;
constexpr std::size_t kMostStarts = 16;

std::vector<Index> ascending(const Vector& keys) {
  std::vector<Index> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return keys[a] < keys[b]; });
  return order;
}

// Do two choices share more than half of the smaller one's anchors?
bool alike(const Stepwise& a, const Stepwise& b) {
  int in_a = 0;
  int in_b = 0;
  int in_both = 0;
  for (std::size_t i = 0; i < a.chosen().size(); ++i) {
    in_a += a.chosen()[i] ? 0 : 1;
    in_b += b.chosen()[i] ? 0 : 1;
    in_both += a.chosen()[i] || b.chosen()[i] ? 0 : 1;
  }
  return 2 * in_both > std::min(in_a, in_b);
}

double distance(const std::vector<Link>& from, const std::vector<Link>& to) {
  double largest = 0;
  for (std::size_t g = 0; g < from.size(); ++g) {
    largest = std::max(
        {largest, std::abs(to[g].mean - from[g].mean), std::abs(std::log(to[g].sd / from[g].sd))});
  }
  return largest;
}

}  // namespace

SubsetSearch::SubsetSearch(const Estimates& fits, AnchorPrices prices, Executor& executor)
    : fits_(fits),
      prices_(std::move(prices)),
      executor_(executor),
      comparable_(fits.design.comparable_items()) {
  const ItemSet every_item(fits.design.items.size(), true);
  std::vector<Link> links(1);
  for (Index g = 1; g < fits.design.group_count(); ++g) {
    links.push_back(rough_link(fits.design, fits.estimate, every_item, g));
  }
  // The regression is linear only near the links, so it follows the best set's.
  for (int round = 0; round < kLinkRounds; ++round) {
    contrasts_ = std::make_unique<Contrasts>(fits, links, prices_.item, executor);
    search();
    const std::vector<Link> before =
        std::exchange(links, contrasts_->links(*contenders(optima_)[0]));
    if (distance(before, links) < kLinkTolerance) break;
  }
  optima_ = within_reach();
}

// The contenders that a draw could choose. The others would be the slowest to follow. A draw moves
// the gap between two scores by an amount that grows as the root of the number of items.
std::vector<Stepwise> SubsetSearch::within_reach() const {
  const std::vector<const Stepwise*> ranked = contenders(optima_);
  const double reach = prices_.rival.maxCoeff() * (1 + std::sqrt(comparable_.size()));
  std::vector<Stepwise> kept;
  for (const Stepwise* choice : ranked) {
    if (score(*choice, prices_.rival) > score(*ranked[0], prices_.rival) + reach) break;
    kept.push_back(*choice);
  }
  return kept;
}

void SubsetSearch::search() {
  const Index blocks = contrasts_->regression().optional_blocks();
  const Stepwise all_anchors(contrasts_->regression(), contrasts_->response(fits_.estimate));
  optima_.clear();
  keep(descend_from(all_anchors, Vector::Zero(blocks)));

  std::vector<Contrasts::Start> starts;
  for (Index b = 0; b < blocks; ++b) starts.push_back(contrasts_->start_from(b));
  const Vector promise = Vector::NullaryExpr(blocks, [&](Index b) { return starts[b].score; });
  std::vector<int> times_anchor(blocks, 0);
  std::size_t tried = 0;
  for (const Index seed : ascending(promise)) {
    // In a long test, most items lead back to a set that is already known.
    if (starts.size() > kMostStarts && times_anchor[seed] >= 2) continue;
    if (++tried > kMostStarts) break;
    Stepwise optimum = descend_from(all_anchors, starts[seed].misfit);
    for (Index b = 0; b < blocks; ++b) times_anchor[b] += optimum.chosen()[b] ? 0 : 1;
    keep(std::move(optimum));
  }
}

Stepwise SubsetSearch::descend_from(const Stepwise& all_anchors, const Vector& misfit) const {
  Stepwise choice = all_anchors;
  for (const Index b : ascending(-misfit)) {
    executor_.checkpoint();
    if (misfit[b] > 1) choice.toggle(b);
  }
  choice.descend(executor_);
  return choice;
}

void SubsetSearch::keep(Stepwise optimum) {
  const auto same = [&](const Stepwise& known) { return known.chosen() == optimum.chosen(); };
  if (std::none_of(optima_.begin(), optima_.end(), same)) optima_.push_back(std::move(optimum));
}

// At a higher price than the search used, an item pays no more than its misfit as an anchor.
double SubsetSearch::score(const Stepwise& choice, const Vector& prices) const {
  double score = -choice.explained();
  for (std::size_t b = 0; b < comparable_.size(); ++b) {
    if (!choice.chosen()[b]) continue;
    score += std::min(prices[comparable_[b]], choice.worth(static_cast<Index>(b)));
  }
  return score;
}

std::vector<const Stepwise*> SubsetSearch::contenders(const std::vector<Stepwise>& optima) const {
  const auto sort_by = [&](std::vector<const Stepwise*>& choices, const Vector& prices) {
    std::sort(choices.begin(), choices.end(), [&](const Stepwise* a, const Stepwise* b) {
      return score(*a, prices) < score(*b, prices);
    });
  };
  std::vector<const Stepwise*> all(optima.size());
  for (std::size_t i = 0; i < optima.size(); ++i) all[i] = &optima[i];
  sort_by(all, prices_.item);
  std::vector<const Stepwise*> distinct;
  for (const Stepwise* choice : all) {
    const auto like = [&](const Stepwise* other) { return alike(*choice, *other); };
    if (std::none_of(distinct.begin(), distinct.end(), like)) distinct.push_back(choice);
  }
  sort_by(distinct, prices_.rival);
  return distinct;
}

std::vector<AnchorSet> SubsetSearch::sets() const {
  std::vector<AnchorSet> result;
  for (const Stepwise* choice : contenders(optima_)) {
    result.push_back({contrasts_->anchors(*choice), score(*choice, prices_.rival)});
  }
  return result;
}

Calibration SubsetSearch::reselect(const Calibration& separate) const {
  const Vector response = contrasts_->response(separate);
  std::vector<Stepwise> choices = optima_;
  for (Stepwise& choice : choices) {
    choice.respond(response);
    choice.descend(executor_);
  }
  return contrasts_->constrain(separate, *contenders(choices)[0]);
}

}  // namespace difkit
