#include "dif/subset.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

namespace difkit {
namespace {

constexpr int kLinkRounds = 6;
constexpr double kLinkTolerance = 0.01;
constexpr std::size_t kMostStarts = 16;
constexpr std::size_t kMostOptima = 8;

std::vector<Index> ascending(const Vector& keys) {
  std::vector<Index> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return keys[a] < keys[b]; });
  return order;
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
    const std::vector<Link> before = std::exchange(links, contrasts_->links(optima_[0]));
    if (distance(before, links) < kLinkTolerance) break;
  }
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
  if (std::any_of(optima_.begin(), optima_.end(), same)) return;
  const auto worse = [&](const Stepwise& known) {
    return rival_score(known) > rival_score(optimum);
  };
  const auto place = std::find_if(optima_.begin(), optima_.end(), worse);
  optima_.insert(place, std::move(optimum));
  if (optima_.size() > kMostOptima) optima_.pop_back();
}

double SubsetSearch::rival_score(const Stepwise& choice) const {
  double score = -choice.explained();
  for (std::size_t b = 0; b < comparable_.size(); ++b) {
    if (choice.chosen()[b]) score += prices_.rival[comparable_[b]];
  }
  return score;
}

std::vector<AnchorSet> SubsetSearch::sets() const {
  std::vector<AnchorSet> result;
  result.reserve(optima_.size());
  for (const Stepwise& choice : optima_) {
    result.push_back({contrasts_->anchors(choice), contrasts_->links(choice), rival_score(choice)});
  }
  return result;
}

Calibration SubsetSearch::reselect(const Calibration& separate) const {
  const Vector response = contrasts_->response(separate);
  std::optional<Stepwise> best;
  for (const Stepwise& optimum : optima_) {
    Stepwise choice = optimum;
    choice.respond(response);
    choice.descend(executor_);
    if (!best || rival_score(choice) < rival_score(*best)) best = std::move(choice);
  }
  return contrasts_->constrain(separate, best.value());
}

}  // namespace difkit
