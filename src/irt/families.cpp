#include "irt/families.h"

#include <algorithm>
#include <cmath>

namespace difkit {
namespace {

template <typename AtNode>
void fill(const Answer& answer, double* out, const AtNode& value) {
  vectorised([&] {
    for (Index q = answer.window.begin; q < answer.window.end; q += kLanes) value(q).store(out + q);
  });
}

// Calls use(q, exp(slope * theta[q] + intercept)) for each pack. On evenly spaced levels these form
// a geometric series, which takes one exponential for each run, as long as it cannot overflow.
template <typename Use>
DIFKIT_KERNEL void each_odds(double slope, double intercept, Levels levels, const Use& use) {
  const double* theta = levels.theta;
  const Index run = levels.count / levels.runs;
  const double reach = std::abs(theta[0]) + std::abs(theta[run - 1]) +
                       (levels.runs > 1 ? std::abs(theta[levels.count - 1]) : 0);
  if (levels.evenly_spaced && std::abs(slope) * reach + std::abs(intercept) < 300) {
    const Pack ratio = exp(Pack::all(slope * kLanes * (theta[1] - theta[0])));
    for (Index first = 0; first < levels.count; first += run) {
      Pack odds = exp(Pack::load(theta + first) * slope + intercept);
      for (Index q = first; q < first + run; q += kLanes, odds = odds * ratio) use(q, odds);
    }
  } else {
    for (Index q = 0; q < levels.count; q += kLanes)
      use(q, exp(Pack::load(theta + q) * slope + intercept));
  }
}

Index lowest_used(const std::vector<bool>& used) {
  return std::find(used.begin(), used.end() - 1, true) - used.begin();
}

class Graded : public ItemModel {
 public:
  explicit Graded(Index categories, Index others = 0)
      : ItemModel(categories, categories + others, false) {}

  // P(k) = F(k) * (1 - F(k + 1)) * (1 - exp(d[k + 1] - d[k])), for F(k) = P(X >= k). Unlike the
  // difference of the two curves, this keeps its digits in the tails.
  void probabilities(const double* parameters, Levels levels, double* out) const override {
    const Index nodes = levels.count;
    vectorised([&] {
      for (Index k = 1; k < categories(); ++k) {
        const double gap = k == 1 ? 1 : -std::expm1(parameters[k] - parameters[k - 1]);
        double* previous = out + (k - 1) * nodes;
        each_odds(parameters[0], parameters[k], levels, [=](Index q, const Pack& odds) {
          const Pack below = 1.0 / (odds + 1.0);
          (k == 1 ? below : Pack::load(previous + q) * below * gap).store(previous + q);
          (odds * below).store(previous + nodes + q);
        });
      }
    });
  }

  Span support(Index category) const override {
    const Index first = std::max<Index>(category, 1);
    return {first, std::min(category + 2, categories()) - first};
  }

  void score(const Answer& answer, Index u, double* out) const override {
    const double push = crowding(answer);
    if (u == answer.category) {
      fill(answer, out, [&](Index q) { return between(answer, 0, u, q) + push; });
    } else {
      fill(answer, out, [&](Index q) { return between(answer, u, categories(), q) * -1 + -push; });
    }
  }

  void curvature(const Answer& answer, Index u, Index v, double* out) const override {
    const double push = crowding(answer);
    const double of_gap = push * (1 + push);
    fill(answer, out, [&](Index q) {
      if (u != v) return Pack::all(-of_gap);
      return between(answer, 0, u, q) * between(answer, u, categories(), q) + of_gap;
    });
  }

  // Through the polyserial correlation and the normal ogive.
  Vector start(const Margin& margin, double loading) const override {
    Vector parameters(categories());
    for (Index k = 1; k < categories(); ++k) {
      const double below = margin.shares.head(k).sum();
      parameters[k] = std::log(margin.shares.tail(categories() - k).sum() / below);
    }
    const double correlation = std::clamp(loading / margin.attenuation(), -0.9, 0.9);
    parameters[0] = kLogitPerProbit * correlation;
    return parameters / std::sqrt(1 - correlation * correlation);
  }

  // The intercepts on either side of an unused category are one parameter, all but touching.
  std::vector<Slot> intercept_slots(const std::vector<bool>& used) const override {
    constexpr double kTouching = 1e-9;
    const Index lowest = lowest_used(used);
    std::vector<Slot> slots;
    for (Index k = 1; k < categories(); ++k) {
      if (k <= lowest || std::count(used.begin() + k, used.end(), true) == 0) {
        const double end = k <= lowest ? kEndless : -kEndless;
        slots.push_back({Slot::kFixed, end - static_cast<double>(k)});
      } else if (used[k - 1]) {
        slots.push_back({Slot::kFree});
      } else {
        slots.push_back({Slot::kTiedToLast, slots.back().constant - kTouching});
      }
    }
    return slots;
  }

 private:
  // The chance of a category from `first` to before `last`.
  DIFKIT_KERNEL static Pack between(const Answer& answer, Index first, Index last, Index q) {
    Pack sum = answer.chance(first, q);
    for (Index k = first + 1; k < last; ++k) sum = sum + answer.chance(k, q);
    return sum;
  }

  // The derivative of log(1 - exp(-gap)), for the gap between the answer's two intercepts.
  double crowding(const Answer& answer) const {
    const Index k = answer.category;
    if (k == 0 || k + 1 == categories()) return 0;
    return 1 / std::expm1(answer.parameters[k] - answer.parameters[k + 1]);
  }
};

class PartialCredit : public ItemModel {
 public:
  explicit PartialCredit(Index categories) : ItemModel(categories, categories, true) {}

  void probabilities(const double* parameters, Levels levels, double* out) const override {
    const Index nodes = levels.count;
    vectorised([&] {
      for (Index q = 0; q < nodes; q += kLanes) {
        softmax(parameters, Pack::load(levels.theta + q) * parameters[0], nodes, out + q);
      }
    });
  }

  Span support(Index /*category*/) const override { return {1, categories() - 1}; }

  void score(const Answer& answer, Index u, double* out) const override {
    const Pack given = Pack::all(u == answer.category ? 1 : 0);
    fill(answer, out, [&](Index q) { return given - answer.chance(u, q); });
  }

  void curvature(const Answer& answer, Index u, Index v, double* out) const override {
    const Pack same = Pack::all(u == v ? 1 : 0);
    fill(answer, out, [&](Index q) { return answer.chance(u, q) * (same - answer.chance(v, q)); });
  }

  // Exact if the trait were normal within each category, with a mean that is linear in the score.
  Vector start(const Margin& margin, double loading) const override {
    const double regression = loading / std::max(margin.sd, 0.3);
    Vector parameters = Vector::Constant(categories(), regression / (1 - loading * loading));
    for (Index k = 1; k < categories(); ++k) {
      const auto score = static_cast<double>(k);
      parameters[k] = std::log(margin.shares[k] / margin.shares[0]) -
                      parameters[0] * regression * score * (score / 2 - margin.mean);
    }
    return parameters;
  }

  // Category 0 has no intercept to lower, so if it is unused the others are raised.
  std::vector<Slot> intercept_slots(const std::vector<bool>& used) const override {
    const Index lowest = lowest_used(used);
    std::vector<Slot> slots;
    for (Index k = 1; k < categories(); ++k) {
      const double constant = !used[k] ? -kEndless : lowest > 0 ? kEndless : 0;
      slots.push_back({used[k] && k > lowest ? Slot::kFree : Slot::kFixed, constant});
    }
    return slots;
  }

 private:
  DIFKIT_KERNEL void softmax(const double* parameters, const Pack& step, Index nodes,
                             double* out) const {
    Pack top = Pack::all(0);
    top.store(out);
    for (Index k = 1; k < categories(); ++k) {
      const Pack log_odds = step * static_cast<double>(k) + parameters[k];
      log_odds.store(out + k * nodes);
      top = max(top, log_odds);
    }
    Pack total = Pack::all(0);
    for (Index at = 0; at < categories() * nodes; at += nodes) {
      const Pack odds = exp(Pack::load(out + at) - top);
      odds.store(out + at);
      total = total + odds;
    }
    const Pack share = 1.0 / total;
    for (Index at = 0; at < categories() * nodes; at += nodes) {
      (Pack::load(out + at) * share).store(out + at);
    }
  }
};

// A wrong answer takes two failures, of knowing and of guessing, and each is logistic in its own
// parameter. The derivatives for a right answer follow from those for a wrong one.
class Guessing : public Graded {
 public:
  Guessing() : Graded(2, 1) {}

  void probabilities(const double* parameters, Levels levels, double* out) const override {
    const Index nodes = levels.count;
    Graded::probabilities(parameters, levels, out);
    const double guess = chance_of_guessing(parameters);
    for (Index q = 0; q < nodes; ++q) {
      out[nodes + q] += guess * out[q];
      out[q] *= 1 - guess;
    }
  }

  Span support(Index /*category*/) const override { return {1, 2}; }

  void score(const Answer& answer, Index u, double* out) const override {
    const double guess = chance_of_guessing(answer.parameters);
    fill(answer, out, [&](Index q) { return success(answer, guess, u, q) * factor(answer, q); });
  }

  void curvature(const Answer& answer, Index u, Index v, double* out) const override {
    const double guess = chance_of_guessing(answer.parameters);
    fill(answer, out, [&](Index q) {
      const Pack first = success(answer, guess, u, q);
      const Pack ratio = factor(answer, q);
      const Pack own = u == v ? first - first * first : Pack::all(0);
      return ratio * ((ratio + 1.0) * first * success(answer, guess, v, q) - own);
    });
  }

  // As for the 2PL, on the share that is left when the guesses are taken out.
  Vector start(const Margin& margin, double loading) const override {
    const double guess = std::min(1 / (1 + std::exp(-kGuessingMean)), margin.shares[1] / 2);
    const double wrong = margin.shares[0] / (1 - guess);
    const Margin knowing{Eigen::Vector2d(wrong, 1 - wrong), 1 - wrong, margin.sd / (1 - guess)};
    Vector parameters(size());
    parameters << Graded::start(knowing, loading), std::log(guess / (1 - guess));
    return parameters;
  }

 private:
  static double chance_of_guessing(const double* parameters) {
    return 1 / (1 + std::exp(-std::min(parameters[2], 30.0)));
  }

  // The chance of knowing, for the intercept, or else of guessing.
  DIFKIT_KERNEL static Pack success(const Answer& answer, double guess, Index u, Index q) {
    return u == 1 ? answer.chance(0, q) * (-1 / (1 - guess)) + 1.0 : Pack::all(guess);
  }

  // -1 for a wrong answer, and the odds against a right one.
  DIFKIT_KERNEL static Pack factor(const Answer& answer, Index q) {
    return answer.category == 0 ? Pack::all(-1) : answer.chance(0, q) * (1.0 / answer.chance(1, q));
  }
};

}  // namespace

std::shared_ptr<const ItemModel> graded_model(Index categories) {
  return std::make_shared<Graded>(categories);
}

std::shared_ptr<const ItemModel> partial_credit_model(Index categories) {
  return std::make_shared<PartialCredit>(categories);
}

std::shared_ptr<const ItemModel> guessing_model() { return std::make_shared<Guessing>(); }

}  // namespace difkit
