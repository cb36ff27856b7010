#include "link/shared_shifts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace difkit {
namespace {

// One way in which a subscale's offset can arise.
struct Case {
  double error_mean;
  double error_variance;
  double shift_variance;
  double log_weight;

  double variance() const { return error_variance + shift_variance; }
};

// A subscale is nearly fair or biased, and a lone one may be a second trait in either case.
class Mixture {
 public:
  Mixture(const Quadratic& likelihood, const SharedErrors& errors, Index subscale, double spread,
          Correction at)
      : count_(errors.as_second_trait == 0 ? 2 : 4) {
    for (std::size_t k = 0; k < count_; ++k) {
      const bool biased = k % 2 == 1;
      const double mean = k < 2 ? 0 : errors.as_second_trait;
      double chance = biased ? prior::kBiasedSubscaleChance : 1 - prior::kBiasedSubscaleChance;
      if (count_ > 2) chance *= k < 2 ? 1 - prior::kSecondTraitChance : prior::kSecondTraitChance;
      Case& own = cases_[k];
      own = {mean, errors.variances[subscale] + prior::square(prior::kSecondTraitSpread * mean),
             prior::square(spread) + (biased ? prior::square(prior::kBiasedSubscaleSd) : 0), 0};
      own.log_weight =
          std::log(chance) + likelihood.widened(own.variance())(at.stretch, at.shift + mean);
      log_total_ = std::max(log_total_, own.log_weight) +
                   std::log1p(std::exp(-std::abs(log_total_ - own.log_weight)));
    }
  }

  double log_total() const { return log_total_; }

  Case draw(RandomStream& random) const {
    double left = random.uniform();
    for (std::size_t k = count_ - 1; k > 0; --k) {
      left -= std::exp(cases_[k].log_weight - log_total_);
      if (left < 0) return cases_[k];
    }
    return cases_[0];
  }

 private:
  std::size_t count_;
  std::array<Case, 4> cases_{};
  double log_total_ = -HUGE_VAL;
};

// At a shift of minus the offset, this likelihood stands for knowing that exactly.
constexpr double kExact = 1e12;
constexpr Quadratic kKnownOffset{0, {}, {0, kExact}, 0};

Correction draw_correction(const Quadratic& form, RandomStream& random) {
  const double kept = form.curvature.stretch - form.cross * form.cross / form.curvature.shift;
  const double stretch =
      (form.slope.stretch - form.cross * form.slope.shift / form.curvature.shift) / kept +
      random.normal() / std::sqrt(kept);
  return {stretch, (form.slope.shift - form.cross * stretch) / form.curvature.shift +
                       random.normal() / std::sqrt(form.curvature.shift)};
}

double median(std::vector<double> x) {
  std::sort(x.begin(), x.end());
  return x.empty() ? 0 : (x[(x.size() - 1) / 2] + x[x.size() / 2]) / 2;
}

}  // namespace

SharedShifts::SharedShifts(const std::vector<Contrast>& contrasts, SharedErrors errors)
    : errors_(std::move(errors)), offsets_(Vector::Zero(errors_.variances.size())) {
  for (const Contrast& contrast : contrasts) subscale_of_.push_back(contrast.subscale);
  by_contrast_ = per_contrast(offsets_);
}

Vector SharedShifts::per_contrast(const Vector& per_subscale) const {
  return Vector::NullaryExpr(static_cast<Index>(subscale_of_.size()), [&](Index j) {
    return subscale_of_[j] == kNoSubscale ? 0 : per_subscale[subscale_of_[j]];
  });
}

void SharedShifts::start(const std::vector<double>& own_shifts) {
  for (Index s = 0; s < subscales(); ++s) {
    std::vector<double> own;
    for (std::size_t j = 0; j < own_shifts.size(); ++j) {
      if (subscale_of_[j] == s) own.push_back(own_shifts[j]);
    }
    offsets_[s] = median(own) - median(own_shifts);
  }
  by_contrast_ = per_contrast(offsets_);
}

// The offsets and the subscales' kinds are summed out.
void SharedShifts::draw_spread(const std::vector<Quadratic>& subscales, Correction correction,
                               RandomStream& random) {
  double highest = -HUGE_VAL;
  for (const auto [spread, chance] : prior::kSubscaleSpreads) {
    double height = std::log(chance) - std::log(-std::log(random.uniform()));  // Gumbel's trick.
    for (Index s = 0; s < offsets_.size(); ++s) {
      height += Mixture(subscales[s], errors_, s, spread, correction).log_total();
    }
    if (height > highest) spread_ = spread;
    highest = std::max(highest, height);
  }
}

Correction SharedShifts::update(const std::vector<Quadratic>& items, Correction correction,
                                RandomStream& random) {
  Quadratic all = prior::link_form();
  std::vector<Quadratic> own(subscales());
  for (std::size_t j = 0; j < items.size(); ++j) {
    (subscale_of_[j] == kNoSubscale ? all : own[subscale_of_[j]]) += items[j];
  }
  draw_spread(own, correction, random);
  std::vector<Case> cases(own.size());
  for (Index s = 0; s < subscales(); ++s) {
    cases[s] = Mixture(own[s], errors_, s, spread_, correction).draw(random);
    own[s] = own[s].moved(cases[s].error_mean);
    all += own[s].widened(cases[s].variance());
  }
  correction = draw_correction(all, random);
  for (Index s = 0; s < subscales(); ++s) {
    offsets_[s] = cases[s].error_mean + own[s].draw_offset(cases[s].variance(), correction, random);
  }
  by_contrast_ = per_contrast(offsets_);
  return correction;
}

double SharedShifts::move(Index subscale, double by) {
  const auto log_prior = [&] {
    return Mixture(kKnownOffset, errors_, subscale, spread_, {0, -offsets_[subscale]}).log_total();
  };
  const double before = log_prior();
  offsets_[subscale] += by;
  by_contrast_ = per_contrast(offsets_);
  return log_prior() - before;
}

SharedShifts::Shifts SharedShifts::draw_shifts(RandomStream& random) const {
  Vector real(subscales());
  Vector apparent(subscales());
  for (Index s = 0; s < subscales(); ++s) {
    const Case own = Mixture(kKnownOffset, errors_, s, spread_, {0, -offsets_[s]}).draw(random);
    const double share = own.shift_variance / own.variance();
    real[s] = share * (offsets_[s] - own.error_mean) +
              std::sqrt(share * own.error_variance) * random.normal();
    apparent[s] = own.error_mean;
  }
  return {per_contrast(real), per_contrast(apparent)};
}

}  // namespace difkit
