#pragma once

#include <vector>

#include "link/prior.h"
#include "link/sets.h"
#include "link/shared_shifts.h"

namespace difkit {

// The posterior of the link, in a model in which no item is exactly fair. An item is nearly fair,
// or biased, or now and then grossly different. A Metropolis chain moves the state, with the items'
// kinds and differences summed out. Subscales add a Gibbs step to each sweep.
class LinkChain {
 public:
  LinkChain(const std::vector<Contrast>& contrasts, const std::vector<ContrastEstimate>& estimates,
            SharedErrors errors, std::uint64_t seed, Executor& executor);

  // Moves on to a state that is nearly independent of the last.
  const LinkState& advance();

  struct Items {
    Vector differences;      // Contrast after contrast.
    std::vector<bool> fair;  // Per contrast.
  };
  Items draw_items();

  // The likelihood of the correction, if one item were exactly fair.
  Quadratic if_fair(Index contrast) const { return usual_[contrast].likelihood({0, 0}); }

 private:
  using Forms = std::vector<Quadratic>;

  // All that depends on the state's SDs alone.
  struct Scaled {
    Forms fair;
    Forms biased;
    Vector set_weights;
    double log_prior = 0;
  };

  enum class Kind { kFair, kBiased, kGross };

  Index items() const { return static_cast<Index>(usual_.size()); }
  void rescale(const LinkState& state, Scaled& scaled) const;
  double log_posterior(const LinkState& state, const Scaled& scaled);
  void start();
  void sweep();
  void propose(const LinkState& next);
  LinkState moved_link();
  LinkState moved_spread();
  LinkState moved_biased_items();
  LinkState other_mode();
  double step(double shortest, double longest);
  double jump();
  std::vector<bool> draw_biased();
  Kind draw_kind(Index item, bool biased);
  void update_subscales();
  void move_subscale();

  std::vector<Evidence> usual_;
  std::vector<Evidence> gross_;
  std::vector<double> own_shifts_;  // Where each item alone would put the link.
  BiasedSets sets_;
  SharedShifts shared_;
  RandomStream random_;
  Index rows_ = 0;

  LinkState state_{};
  double height_ = 0;
  Scaled scaled_, proposed_;
  Forms gross_forms_;
  Vector if_fair_, if_biased_, if_gross_;  // Per item, at the last evaluation.
};

}  // namespace difkit
