#include "link/shared_shifts.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace difkit {
namespace {

// A subscale's shift is nearly fair or biased. These are the two cases' weights, and the variance
// that each gives its offset.
struct Mixture {
  Mixture(const Quadratic& likelihood, double error, double spread, Correction at) {
    for (const int k : {0, 1}) {
      shift_variance[k] = prior::square(spread) + k * prior::square(prior::kBiasedSubscaleSd);
      const double chance =
          k == 1 ? prior::kBiasedSubscaleChance : 1 - prior::kBiasedSubscaleChance;
      log_weight[k] =
          std::log(chance) + likelihood.widened(error + shift_variance[k])(at.stretch, at.shift);
    }
  }

  double log_total() const {
    return log_weight.maxCoeff() + std::log1p(std::exp(-std::abs(log_weight[1] - log_weight[0])));
  }

  double draw_shift_variance(RandomStream& random) const {
    return shift_variance[random.uniform() < std::exp(log_weight[1] - log_total()) ? 1 : 0];
  }

  Eigen::Array2d shift_variance;
  Eigen::Array2d log_weight;
};

// With the offset as the shift, this stands for knowing it exactly.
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

SharedShifts::SharedShifts(const std::vector<Contrast>& contrasts, Vector errors)
    : errors_(std::move(errors)), offsets_(Vector::Zero(errors_.size())) {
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
    for (Index s = 0; s < errors_.size(); ++s) {
      height += Mixture(subscales[s], errors_[s], spread, correction).log_total();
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
  Vector variances = errors_;
  for (Index s = 0; s < subscales(); ++s) {
    variances[s] += Mixture(own[s], errors_[s], spread_, correction).draw_shift_variance(random);
    all += own[s].widened(variances[s]);
  }
  correction = draw_correction(all, random);
  for (Index s = 0; s < subscales(); ++s)
    offsets_[s] = own[s].draw_offset(variances[s], correction, random);
  by_contrast_ = per_contrast(offsets_);
  return correction;
}

double SharedShifts::move(Index subscale, double by) {
  const auto log_prior = [&] {
    return Mixture(kKnownOffset, errors_[subscale], spread_, {0, offsets_[subscale]}).log_total();
  };
  const double before = log_prior();
  offsets_[subscale] += by;
  by_contrast_ = per_contrast(offsets_);
  return log_prior() - before;
}

Vector SharedShifts::draw_shifts(RandomStream& random) const {
  Vector shifts(subscales());
  for (Index s = 0; s < subscales(); ++s) {
    const double variance =
        Mixture(kKnownOffset, errors_[s], spread_, {0, offsets_[s]}).draw_shift_variance(random);
    const double share = variance / (variance + errors_[s]);
    shifts[s] = share * offsets_[s] + std::sqrt(share * errors_[s]) * random.normal();
  }
  return per_contrast(shifts);
}

}  // namespace difkit
