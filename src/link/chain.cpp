#include "link/chain.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace difkit {
namespace {

constexpr int kBurnIn = 150;
constexpr int kSweepsPerDraw = 3;
constexpr std::size_t kStarts = 8;
constexpr double kStartingSpread = 0.1;

// exp(x) for x <= 0. The floor spares the sums over sets the slow arithmetic of denormal numbers.
double share(double x) { return x == 0 ? 1 : x < -100 ? 0 : std::exp(x); }

}  // namespace

LinkChain::LinkChain(const std::vector<Contrast>& contrasts,
                     const std::vector<ContrastEstimate>& estimates, SharedErrors errors,
                     std::uint64_t seed, Executor& executor)
    : sets_(static_cast<Index>(contrasts.size())),
      shared_(contrasts, std::move(errors)),
      random_(seed, 0) {
  for (std::size_t i = 0; i < contrasts.size(); ++i) {
    usual_.emplace_back(contrasts[i], estimates[i], prior::kDetails);
    gross_.emplace_back(contrasts[i], estimates[i], prior::kGrossDetails);
    gross_forms_.push_back(gross_.back().likelihood(prior::kGrossScales));
    gross_forms_.back().constant += std::log(prior::kGrossChance / (1 - prior::kGrossChance));
    const Quadratic own = usual_.back().likelihood({kStartingSpread, kStartingSpread});
    own_shifts_.push_back(own.slope.shift / (own.curvature.shift + 0.1));
    rows_ += contrasts[i].size();
  }
  for (Vector* chances : {&if_fair_, &if_biased_, &if_gross_}) chances->resize(items());
  start();
  for (int round = 0; round < kBurnIn; ++round) {
    executor.checkpoint();
    sweep();
  }
}

void LinkChain::rescale(const LinkState& state, Scaled& scaled) const {
  const Scales fair = prior::if_fair(state);
  const Scales biased = prior::if_biased(state);
  scaled.fair.resize(items());
  scaled.biased.resize(items());
  for (Index j = 0; j < items(); ++j) {
    scaled.fair[j] = usual_[j].likelihood(fair);
    scaled.biased[j] = usual_[j].likelihood(biased);
  }
  const prior::OfScales density(state);
  scaled.log_prior = density.log_density;
  sets_.weigh(density.counts, scaled.set_weights);
}

// A gross item counts as neither kind, so its likelihood adds to both.
double LinkChain::log_posterior(const LinkState& state, const Scaled& scaled) {
  const double stretch = state.correction.stretch;
  double total = scaled.log_prior + prior::of_link(state);
  double scale = 1;
  for (Index j = 0; j < items(); ++j) {
    const double shift = state.correction.shift + shared_.offsets()[j];
    const double as_fair = scaled.fair[j](stretch, shift);
    const double as_biased = scaled.biased[j](stretch, shift + state.lean);
    const double as_gross = gross_forms_[j](stretch, shift);
    const double top = std::max({as_fair, as_biased, as_gross});
    if_gross_[j] = share(as_gross - top);
    if_fair_[j] = share(as_fair - top) + if_gross_[j];
    if_biased_[j] = share(as_biased - top) + if_gross_[j];
    const double larger = std::max(if_fair_[j], if_biased_[j]);
    for (Vector* chances : {&if_fair_, &if_biased_, &if_gross_}) (*chances)[j] /= larger;
    total += top;
    scale *= larger;
  }
  return total + std::log(scale) +
         std::log(sets_.likelihood(if_fair_, if_biased_, scaled.set_weights));
}

// The best state that takes the link from one item and the lean from another.
void LinkChain::start() {
  shared_.start(own_shifts_);
  std::vector<double> sorted = own_shifts_;
  std::sort(sorted.begin(), sorted.end());
  std::vector<double> shifts;
  for (std::size_t i = 0; i < kStarts; ++i) {
    shifts.push_back(sorted[(2 * i + 1) * sorted.size() / (2 * kStarts)]);
  }
  state_ = {{}, kStartingSpread, 1, 0, prior::kCloseExcess};
  rescale(state_, scaled_);
  height_ = log_posterior(state_, scaled_);
  LinkState next = state_;
  for (const double fair : shifts) {
    for (const double biased : shifts) {
      next.correction.shift = fair;
      next.lean = biased - fair;
      const double height = log_posterior(next, scaled_);
      if (height <= height_) continue;
      state_ = next;
      height_ = height;
    }
  }
}

// Every proposal is symmetric.
void LinkChain::propose(const LinkState& next) {
  const bool rescaled =
      next.spread != state_.spread || next.detail != state_.detail || next.excess != state_.excess;
  if (rescaled) rescale(next, proposed_);
  const double height = log_posterior(next, rescaled ? proposed_ : scaled_);
  if (!(std::log(random_.uniform()) < height - height_)) return;
  state_ = next;
  height_ = height;
  if (rescaled) std::swap(scaled_, proposed_);
}

// A step of a random length, since the posterior's width varies with the data and within it.
double LinkChain::step(double shortest, double longest) {
  const double length = shortest * std::pow(longest / shortest, random_.uniform());
  return length * random_.normal();
}

// The distance between two items' own links, which is how far apart two modes lie.
double LinkChain::jump() {
  const double from = own_shifts_[random_.below(own_shifts_.size())];
  return own_shifts_[random_.below(own_shifts_.size())] - from;
}

// The steps are as long as the link would be uncertain if every item were nearly fair. Half of them
// leave the biased items where they are.
LinkState LinkChain::moved_link() {
  Correction precision = prior::link_form().curvature;
  for (const Quadratic& form : scaled_.fair) {
    precision.stretch += form.curvature.stretch;
    precision.shift += form.curvature.shift;
  }
  LinkState next = state_;
  const double shift = step(1.5, 5) / std::sqrt(precision.shift);
  next.correction.stretch += random_.normal() / std::sqrt(precision.stretch);
  next.correction.shift += shift;
  if (random_.below(2) == 0) next.lean -= shift;
  return next;
}

// Half of the steps are long enough to cross between a tidy test and an ordinary one.
LinkState LinkChain::moved_spread() {
  const double near = step(1.5, 5) / std::sqrt(static_cast<double>(items()));
  const double far = std::copysign(1 + 3 * random_.uniform(), near);
  const double factor = std::exp(random_.below(2) == 0 ? near : far);
  LinkState next = state_;
  const std::uint32_t which = random_.below(4);  // Both SDs (twice), the shifts', or the details'.
  if (which != 3) next.spread *= factor;
  if (which >= 2) next.detail *= which == 2 ? 1 / factor : factor;
  return next;
}

LinkState LinkChain::moved_biased_items() {
  LinkState next = state_;
  next.lean += step(0.03, 0.6);
  if (random_.below(2) == 0) next.excess *= std::exp(step(0.5, 4));
  return next;
}

// The fair and the biased items change places, or one of the two sets moves.
LinkState LinkChain::other_mode() {
  LinkState next = state_;
  const std::uint32_t kind = random_.below(3);
  if (kind == 0) {
    next.correction.shift += state_.lean;
    next.lean = -state_.lean;
  } else {
    (kind == 1 ? next.correction.shift : next.lean) += jump();
  }
  return next;
}

void LinkChain::sweep() {
  propose(moved_link());
  propose(moved_spread());
  propose(moved_link());
  propose(moved_biased_items());
  propose(moved_spread());
  propose(other_mode());
  if (shared_.empty()) return;
  update_subscales();
  move_subscale();
}

std::vector<bool> LinkChain::draw_biased() {
  log_posterior(state_, scaled_);
  return sets_.draw(if_biased_, scaled_.set_weights, random_);
}

LinkChain::Kind LinkChain::draw_kind(Index item, bool biased) {
  const double chance = (biased ? if_biased_ : if_fair_)[item];
  if (random_.uniform() * chance < if_gross_[item]) return Kind::kGross;
  return biased ? Kind::kBiased : Kind::kFair;
}

// Given the items' kinds, all is normal.
void LinkChain::update_subscales() {
  const std::vector<bool> biased = draw_biased();
  Forms forms(items());
  for (Index j = 0; j < items(); ++j) {
    const Kind kind = draw_kind(j, biased[j]);
    forms[j] = kind == Kind::kFair     ? scaled_.fair[j]
               : kind == Kind::kBiased ? scaled_.biased[j].moved(state_.lean)
                                       : gross_forms_[j];
  }
  state_.correction = shared_.update(forms, state_.correction, random_);
  height_ = log_posterior(state_, scaled_);
}

// Between a subscale whose items lean, and one that is shifted as a whole.
void LinkChain::move_subscale() {
  const Index subscale = random_.below(shared_.subscales());
  const double by = random_.below(2) == 0 ? state_.lean : -state_.lean;
  const double in_prior = shared_.move(subscale, by);
  const double height = log_posterior(state_, scaled_);
  if (std::log(random_.uniform()) < height - height_ + in_prior) {
    height_ = height;
  } else {
    shared_.move(subscale, -by);
  }
}

const LinkState& LinkChain::advance() {
  for (int round = 0; round < kSweepsPerDraw; ++round) sweep();
  return state_;
}

LinkChain::Items LinkChain::draw_items() {
  const std::vector<bool> biased = draw_biased();
  const auto [shifts, apparent] = shared_.draw_shifts(random_);
  const double negligible = std::max(prior::kNegligibleShift, 2 * state_.spread);
  Items result{Vector(rows_), std::vector<bool>(items())};
  Index row = 0;
  for (Index j = 0; j < items(); ++j) {
    const Kind kind = draw_kind(j, biased[j]);
    result.fair[j] = kind == Kind::kFair && std::abs(shifts[j] + apparent[j]) < negligible;
    Correction at = state_.correction;
    at.shift += shared_.offsets()[j] - shifts[j];
    const Vector drawn =
        kind == Kind::kGross ? gross_[j].draw(prior::kGrossScales, at, shifts[j], random_)
        : kind == Kind::kBiased
            ? usual_[j].draw(prior::if_biased(state_), at, shifts[j] + state_.lean, random_)
            : usual_[j].draw(prior::if_fair(state_), at, shifts[j], random_);
    result.differences.segment(row, drawn.size()) = drawn;
    row += drawn.size();
  }
  return result;
}

}  // namespace difkit
