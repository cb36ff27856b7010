#pragma once

#include <array>
#include <cmath>

#include "link/evidence.h"

// The prior of the link. vignette("methods") explains it, and vignette("trust") says what it was
// tuned on.

namespace difkit {

// What all items have in common.
struct LinkState {
  Correction correction;
  double spread;  // The SD of a nearly fair item's shift.
  double detail;  // The scale of an item's other differences, as a multiple of its shift's SD.
  double lean;    // The mean shift of the biased items.
  double excess;  // The SD that they have besides.
};

namespace prior {

// In an ordinary test the spread has a gamma distribution of shape 4. In a tidy one, whose fair
// items all but agree, it is exponential.
constexpr double kOrdinarySpread = 0.2;
constexpr double kTidySpread = 0.004;
constexpr double kTidyChance = 0.22;

// With k of J items biased, k has the weight growth^(10 k / J). A tidy test favours many, since a
// small sample cannot show several small shifts. In an ordinary one the growth is the spread over
// kEvenSpread: the more the items differ, the more of them may be biased.
constexpr double kEvenSpread = 0.1;
constexpr double kTidyGrowth = 8;

constexpr Spread kDetails{0, 0.6, 0.4};
constexpr double kLogDetailSd = 1.3;

// The biased items mostly lean together, but sometimes scatter. Each excess is log-normal.
constexpr double kCloseExcess = 0.02;
constexpr double kScatteredExcess = 0.5;
constexpr double kScatteredLogSd = 0.4;
constexpr double kScatteredChance = 0.3;
constexpr double kUsualLean = 0.45;  // To either side.
constexpr double kLeanSd = 0.3;

// An item such as one whose form lacks an answer. It would otherwise widen the prior of them all.
constexpr Spread kGrossDetails{0, 0.5, 1};
constexpr Scales kGrossScales{1, 1};
constexpr double kGrossChance = 0.01;

// A nearly fair subscale's items share a normal shift, whose SD is one of these, with these
// chances. A biased one's has more variance besides.
struct WeightedSd {
  double sd;
  double chance;
};
constexpr std::array<WeightedSd, 6> kSubscaleSpreads{
    {{0, 0.2}, {0.05, 0.15}, {0.1, 0.25}, {0.2, 0.25}, {0.35, 0.1}, {0.6, 0.05}}};
constexpr double kBiasedSubscaleSd = 0.5;
constexpr double kBiasedSubscaleChance = 0.15;

// The chance that a lone subscale is a second trait, and the SD of the shift that this gives it, as
// a share of SharedErrors::as_second_trait.
constexpr double kSecondTraitChance = 0.25;
constexpr double kSecondTraitSpread = 0.5;

// An item whose subscale is shifted by less than this, or than twice the spread, can be an anchor.
constexpr double kNegligibleShift = 0.1;

inline double square(double x) { return x * x; }

inline double of_excess(double excess) {
  const auto bell = [&](double median, double sd) {
    return std::exp(-square(std::log(excess / median) / sd) / 2) / sd;
  };
  return (1 - kScatteredChance) * bell(kCloseExcess, 1) +
         kScatteredChance * bell(kScatteredExcess, kScatteredLogSd);
}

// Of the number of biased items, given the spread.
struct OfCounts {
  double tidy_chance;
  double ordinary_growth;
};

// As densities of the SDs' logarithms, on which the chain moves.
struct OfScales {
  explicit OfScales(const LinkState& state) {
    const double x = 4 * state.spread / kOrdinarySpread;
    const double y = state.spread / kTidySpread;
    const double tidy = kTidyChance * y * std::exp(-y);
    const double either = tidy + (1 - kTidyChance) * square(x * x) * std::exp(-x) / 6;
    counts = {tidy / either, state.spread / kEvenSpread};
    log_density = std::log(either * of_excess(state.excess)) -
                  square(std::log(state.detail) / kLogDetailSd) / 2;
  }

  double log_density;
  OfCounts counts;
};

// The correction's own.
inline Quadratic link_form() {
  return {0, {}, {1 / square(kCorrectionSd.stretch), 1 / square(kCorrectionSd.shift)}, 0};
}

inline double of_link(const LinkState& state) {
  return -(square(state.correction.stretch / kCorrectionSd.stretch) +
           square(state.correction.shift / kCorrectionSd.shift) +
           square((std::abs(state.lean) - kUsualLean) / kLeanSd)) /
         2;
}

inline Scales if_fair(const LinkState& state) {
  return {state.spread, state.spread * state.detail};
}

inline Scales if_biased(const LinkState& state) {
  const double sd = std::sqrt(square(state.spread) + square(state.excess));
  return {sd, sd * state.detail};
}

}  // namespace prior
}  // namespace difkit
