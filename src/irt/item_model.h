#pragma once

#include <vector>

#include "numeric/pack.h"
#include "numeric/span.h"

namespace difkit {

constexpr Index kMaxCategories = 32;

// An intercept this large stands for infinity.
constexpr double kEndless = 100;

// The normal prior of the log-odds of guessing.
constexpr double kGuessingMean = -1.4;
constexpr double kGuessingSd = 1;

constexpr double kLogitPerProbit = 1.702;

enum class Term { kSlope, kIntercept, kGuessing, kSpecific, kShape, kMean, kLogSd };

// Trait levels, whose number is a multiple of kLanes.
struct Levels {
  const double* theta;
  Index count;
  bool evenly_spaced;  // Within each of some equally long runs, and alike in all.
  Index runs = 1;
};

// One answer to an item, at a set of trait levels.
struct Answer {
  Index category;
  const double* parameters;
  const double* probabilities;  // As ItemModel::probabilities() wrote them.
  Index nodes;
  Window window;  // The nodes that matter.

  DIFKIT_KERNEL Pack chance(Index k, Index q) const {
    return Pack::load(probabilities + k * nodes + q);
  }
};

// How the people who answered an item did so.
struct Margin {
  Vector shares;  // Of each category.
  double mean = 0;
  double sd = 1;

  // The answers' correlation with a normal variable that is cut into them.
  double attenuation() const;
};

// What becomes of a parameter, given which answers occur.
struct Slot {
  enum Kind { kFree, kFixed, kTiedToLast };
  Kind kind;
  double constant = 0;  // What it has besides its free parameter.
};

// An item family, for a given number of categories. Its parameters are the slope, an intercept for
// each category above the lowest, and then any others. The trait enters only as slope * theta.
class ItemModel {
 public:
  virtual ~ItemModel() = default;

  Index categories() const { return categories_; }
  Index size() const { return size_; }
  Term term(Index k) const {
    return k == 0 ? Term::kSlope : k < categories_ ? Term::kIntercept : Term::kGuessing;
  }

  // Is an intercept the sum of the thresholds up to it? If not, the intercepts must fall.
  bool sums_thresholds() const { return sums_thresholds_; }

  // Parameter k goes with `steps(k) * slope * theta`.
  double steps(Index k) const {
    return term(k) != Term::kIntercept ? 0 : sums_thresholds_ ? static_cast<double>(k) : 1;
  }

  // About as much information as an item of slope 1 has at its best.
  double most_information() const {
    const auto squared = static_cast<double>(categories_ * categories_);
    return (squared - 1) / (sums_thresholds_ ? 12 : 3 * squared);
  }

  // Rewrites the parameters for z, where theta = mean + sd * z.
  void rescale(double mean, double sd, double* parameters) const;

  bool in_order(const double* parameters) const;
  void put_in_order(double* parameters) const;

  // The parameters as they are reported, with difficulties for intercepts and the chance of
  // guessing for its log-odds; and their derivatives.
  Vector located(const double* parameters) const;
  Matrix located_jacobian(const double* parameters) const;

  // Writes P(category k | theta[q]) to out[k * count + q].
  virtual void probabilities(const double* parameters, Levels levels, double* out) const = 0;

  // The parameters besides the slope on which a category's probability depends.
  virtual Span support(Index category) const = 0;

  // At each node, and for parameters of the support: the derivative of the answer's
  // log-probability, and minus its second derivative.
  virtual void score(const Answer& answer, Index u, double* out) const = 0;
  virtual void curvature(const Answer& answer, Index u, Index v, double* out) const = 0;

  // Starting values, from the item's correlation with the trait.
  virtual Vector start(const Margin& margin, double loading) const = 0;

  // One for each intercept. An answer that no one gave has a chance of 0, as its maximum-likelihood
  // estimate is, and no parameter.
  virtual std::vector<Slot> intercept_slots(const std::vector<bool>& used) const = 0;

 protected:
  ItemModel(Index categories, Index size, bool sums_thresholds)
      : categories_(categories), size_(size), sums_thresholds_(sums_thresholds) {}

 private:
  Index categories_;
  Index size_;
  bool sums_thresholds_;
};

}  // namespace difkit
