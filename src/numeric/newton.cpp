#include "numeric/newton.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace difkit {
namespace {

constexpr double kLongestStep = 2;         // In any one parameter.
constexpr double kDampedTolerance = 1e-5;  // A damped step promises less than there is to gain.
constexpr int kHalvings = 25;
constexpr int kStepsPerDampedInformation = 3;

class Ascent {
 public:
  Ascent(const Objective& objective, Vector start, std::optional<Cholesky> information,
         Executor& executor)
      : objective_(objective), executor_(executor), x_(std::move(start)) {
    if (information) {
      information_ = std::move(*information);
      here_ = objective_(x_, Derivatives::kGradient);
    } else {
      refresh();
    }
  }

  Optimum run(const NewtonSettings& settings) {
    int iteration = 0;
    for (; iteration < settings.max_iterations && std::isfinite(here_.value); ++iteration) {
      const Vector step = direction();
      const double gain = here_.gradient.dot(step) / 2;
      const double tolerance = information_.damped()
                                   ? std::min(settings.tolerance, kDampedTolerance)
                                   : settings.tolerance;
      if (gain < std::max(tolerance, rounding())) {
        if (exact_ || !(settings.confirm || information_.damped())) {
          return finish(step, gain, iteration);
        }
        refresh();
      } else if (!advance(step, gain, settings.steps_per_information)) {
        break;
      }
    }
    return {x_, here_.value, information_, iteration, false};
  }

 private:
  struct Secant {
    Vector step;
    Vector change;  // The fall of the gradient along the step.
    double curvature;
  };

  double rounding() const { return 1e-14 * std::abs(here_.value); }

  // The last step is too small to need an evaluation, unless the surface is flat.
  Optimum finish(const Vector& step, double gain, int iterations) const {
    const bool small = !information_.damped() && step.lpNorm<Eigen::Infinity>() < 0.01;
    return {small ? Vector(x_ + step) : x_, here_.value + gain, information_, iterations, true};
  }

  void refresh() {
    if (here_.information.size() == 0) here_ = objective_(x_, Derivatives::kInformation);
    if (std::isfinite(here_.value)) information_ = Cholesky(here_.information, &executor_);
    secants_.clear();
    steps_ = 0;
    exact_ = true;
  }

  // The two-loop recursion, around the last information.
  Vector direction() const {
    Vector step = here_.gradient;
    std::vector<double> shares(secants_.size());
    for (std::size_t i = secants_.size(); i-- > 0;) {
      shares[i] = secants_[i].step.dot(step) / secants_[i].curvature;
      step -= shares[i] * secants_[i].change;
    }
    step = information_.solve(step);
    for (std::size_t i = 0; i < secants_.size(); ++i) {
      const Secant& secant = secants_[i];
      step += (shares[i] - secant.change.dot(step) / secant.curvature) * secant.step;
    }
    return step;
  }

  // False when not even the exact information leads uphill.
  bool advance(const Vector& step, double gain, int allowed) {
    const bool was_exact = exact_;
    if (information_.damped()) allowed = std::min(allowed, kStepsPerDampedInformation);
    const bool due = ++steps_ >= allowed;
    const double length =
        line_search(step, gain, due ? Derivatives::kInformation : Derivatives::kGradient);
    if (length == 0 && was_exact) return false;
    if (length < 0.4 || due) refresh();
    return true;
  }

  // Moves along `step`, and returns the share of it that was taken. The first try, which
  // usually succeeds, also computes the derivatives that are `wanted` there.
  double line_search(const Vector& step, double gain, Derivatives wanted) {
    double length = std::min(1.0, kLongestStep / step.lpNorm<Eigen::Infinity>());
    for (int halving = 0; halving < (exact_ ? kHalvings : 3); ++halving, length /= 2) {
      executor_.checkpoint();
      Evaluation there =
          objective_(x_ + length * step, halving == 0 ? wanted : Derivatives::kGradient);
      if (there.value >= here_.value + 0.01 * length * gain - 10 * rounding()) {
        move(length * step, std::move(there));
        return length;
      }
    }
    return 0;
  }

  void move(const Vector& step, Evaluation there) {
    Vector change = here_.gradient - there.gradient;
    const double curvature = step.dot(change);
    if (curvature > 0.05 * step.dot(here_.gradient)) {
      secants_.push_back({step, std::move(change), curvature});
    }
    x_ += step;
    here_ = std::move(there);
    exact_ = false;
  }

  const Objective& objective_;
  Executor& executor_;
  Vector x_;
  Evaluation here_;
  Cholesky information_;
  std::vector<Secant> secants_;
  int steps_ = 0;       // Since the information was computed.
  bool exact_ = false;  // Was it computed at x_?
};

}  // namespace

Optimum maximise(const Objective& objective, const Vector& start,
                 std::optional<Cholesky> information, const NewtonSettings& settings,
                 Executor& executor) {
  return Ascent(objective, start, std::move(information), executor).run(settings);
}

}  // namespace difkit
