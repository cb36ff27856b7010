#include <algorithm>
#include <cmath>

#include "remedy/linear_gaps.h"

namespace difkit {
namespace {

constexpr Index kNoItem = -1;

// All that a form's merits depend on.
struct Sums {
  double signal = 0;
  double noise = 0;
  double products = 0;
  double slope = 0;

  double reliability() const { return Reliability::of(signal, noise); }
  double mean_square() const { return LinearGaps::mean_square(products, slope); }
};

// A form that knows, in constant time, its sums after any exchange of items.
class Draft {
 public:
  Draft(const FormRules& rules, const Reliability& parts, const LinearGaps& gaps)
      : rules_(&rules),
        parts_(&parts),
        gaps_(&gaps),
        items_(parts.noise.size()),
        in_subscale_(rules.subscales),
        signal_with_(Vector::Zero(parts.noise.size())),
        products_with_(signal_with_) {
    for (const Index j : rules.kept) toggle(j);
  }

  const ItemSet& items() const { return items_; }
  const Sums& sums() const { return sums_; }
  Index size() const { return std::count(items_.begin(), items_.end(), true); }

  // Of an item that is put in, or taken out.
  Sums after(Index j) const { return moved(sums_, j); }

  Sums after(Index out, Index in) const {
    Sums sums = moved(moved(sums_, out), in);
    sums.signal -= 2 * parts_->signal(in, out);
    sums.products -= 2 * gaps_->products(in, out);
    return sums;
  }

  void toggle(Index j) {
    const int sign = items_[j] ? -1 : 1;
    sums_ = after(j);
    signal_with_ += sign * parts_->signal.col(j);
    products_with_ += sign * gaps_->products.col(j);
    if (rules_->subscale[j] != FormRules::kNoSubscale) in_subscale_[rules_->subscale[j]] += sign;
    items_[j] = sign > 0;
  }

  // The number of the form's items that share a subscale with this one, or -1 if it is in none.
  Index of_subscale(Index j) const {
    return rules_->subscale[j] == FormRules::kNoSubscale ? -1 : in_subscale_[rules_->subscale[j]];
  }

  bool may_exchange(Index out, Index in) const {
    return of_subscale(out) != 1 || rules_->subscale[in] == rules_->subscale[out];
  }

  // The free items that are in the form, or else those that are not.
  std::vector<Index> free_items(bool within) const {
    std::vector<Index> found;
    for (const Index j : rules_->free) {
      if (items_[j] == within) found.push_back(j);
    }
    return found;
  }

 private:
  Sums moved(const Sums& sums, Index j) const {
    const double sign = items_[j] ? -1 : 1;
    return {sums.signal + 2 * sign * signal_with_[j] + parts_->signal(j, j),
            sums.noise + sign * parts_->noise[j],
            sums.products + 2 * sign * products_with_[j] + gaps_->products(j, j),
            sums.slope + sign * gaps_->slopes[j]};
  }

  const FormRules* rules_;
  const Reliability* parts_;
  const LinearGaps* gaps_;
  ItemSet items_;
  std::vector<Index> in_subscale_;
  Vector signal_with_;    // Each item's covariance with the form,
  Vector products_with_;  // and its product with the form's difference.
  Sums sums_;
};

// Makes the exchange, of one of `outs`, that leaves the least cost, if that is below `limit`.
template <typename Cost>
bool exchange(Draft& draft, const Cost& cost, const std::vector<Index>& outs, double limit,
              Index barred = kNoItem) {
  Index best_out = kNoItem;
  Index best_in = kNoItem;
  const std::vector<Index> ins = draft.free_items(false);
  for (const Index out : outs) {
    for (const Index in : ins) {
      if (in == barred || !draft.may_exchange(out, in)) continue;
      const double value = cost(draft.after(out, in));
      if (!(value < limit)) continue;
      limit = value;
      best_out = out;
      best_in = in;
    }
  }
  if (best_out == kNoItem) return false;
  draft.toggle(best_out);
  draft.toggle(best_in);
  return true;
}

// A gain must be more than rounding, or two forms could take turns.
double just_below(double cost) { return cost - 1e-6 * std::abs(cost); }

template <typename Cost>
void descend(Draft& draft, const Cost& cost, Index barred = kNoItem) {
  while (exchange(draft, cost, draft.free_items(true), just_below(cost(draft.sums())), barred)) {
  }
}

// Leaves a local minimum by doing without each of its items in turn.
template <typename Cost>
Draft improve(Draft best, const Cost& cost, Executor& executor) {
  descend(best, cost);
  for (const Index j : best.free_items(true)) {
    executor.checkpoint();
    Draft draft = best;
    if (!draft.items()[j] || !exchange(draft, cost, {j}, HUGE_VAL)) continue;
    descend(draft, cost, j);
    descend(draft, cost);
    if (cost(draft.sums()) < just_below(cost(best.sums()))) best = draft;
  }
  return best;
}

// Adds the items that help reliability most, but first one from each subscale that has none.
void grow(Draft& draft, Index size) {
  while (draft.size() < size) {
    const auto merit = [&](Index j) {
      return draft.after(j).reliability() + (draft.of_subscale(j) == 0 ? 2 : 0);
    };
    const std::vector<Index> ins = draft.free_items(false);
    draft.toggle(*std::max_element(ins.begin(), ins.end(),
                                   [&](Index j, Index k) { return merit(j) < merit(k); }));
  }
}

Form fairest(const Draft& reliable, double loss, Executor& executor) {
  const double least = reliable.sums().reliability() - loss;
  const auto cost = [least](const Sums& sums) {
    const double reliability = sums.reliability();
    return reliability < least ? HUGE_VAL : form_cost(sums.mean_square(), reliability);
  };
  const Draft best = improve(reliable, cost, executor);
  return {best.items(), std::max(best.sums().mean_square(), 0.0)};
}

}  // namespace

std::vector<Form> search_by_exchange(const FormProblem& problem, Executor& executor) {
  Chances reference(problem.design, problem.scoring, problem.reference);
  reference.load(0);
  const Reliability parts(reference);
  const LinearGaps gaps(problem, reference, executor);

  std::vector<Draft> reliable;
  Draft draft(problem.rules, parts, gaps);
  for (const Index size : problem.rules.sizes) {
    grow(draft, size);
    descend(draft, [](const Sums& sums) { return -sums.reliability(); });
    reliable.push_back(draft);
  }
  std::vector<Form> forms(reliable.size());
  executor.for_each(forms.size(), [&](std::size_t k) {
    forms[k] = fairest(reliable[k], problem.rules.loss, executor);
  });
  return forms;
}

}  // namespace difkit
