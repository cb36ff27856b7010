#include "dif/item_tests.h"

#include <algorithm>
#include <utility>

namespace difkit {
namespace {

// The predicted gain of the last step is added to the likelihood, so the error is far smaller.
constexpr double kRefitTolerance = 1e-5;

class Refitter {
 public:
  Refitter(const Study& study, const ItemSet& anchors, const Calibration& fitted,
           int max_iterations, Executor& executor)
      : study_(study),
        anchors_(anchors),
        fitted_(fitted),
        settings_{kRefitTolerance, max_iterations, false},
        executor_(executor),
        model_(study, anchors, executor),
        terms_(model_.group_terms(fitted, Derivatives::kInformation)),
        value_(model_.combine(fitted, terms_).value) {}

  ItemTest test(Index item) const {
    ItemSet toggled = anchors_;
    toggled[item] = !toggled[item];
    const Model neighbour(study_, toggled, executor_);
    const Optimum optimum = refit(neighbour);
    ItemTest result;
    result.likelihood_ratio = 2 * (anchors_[item] ? 1 : -1) * (optimum.value - value_);
    result.converged = optimum.converged;
    if (study_.weighted()) {
      add_covariances(anchors_[item] ? neighbour : model_, item, result);
    }
    return result;
  }

 private:
  // The gradient at `at` if each group's likelihood were its quadratic expansion around the fit.
  Vector predicted_gradient(const Model& model, const Calibration& at) const {
    std::vector<GroupTerms> predicted(terms_.size());
    for (Index g = 0; g < at.cols(); ++g) {
      const Vector move =
          own_parameters(study_.design, at, g) - own_parameters(study_.design, fitted_, g);
      predicted[g].gradient = terms_[g].gradient - terms_[g].information.lazyProduct(move);
    }
    return model.combine(at, predicted).gradient;
  }

  // The fit's information serves the neighbour too, and gives a first step at no pass over the
  // data.
  Optimum refit(const Model& neighbour) const {
    const Constraints& constraints = neighbour.constraints();
    Vector start = constraints.gather(fitted_, study_.group_weights());
    const Calibration at = constraints.expand(start);
    Cholesky information(neighbour.combine(at, terms_).information, &executor_);
    const Vector step = information.solve(predicted_gradient(neighbour, at));
    if (step.lpNorm<Eigen::Infinity>() < 1 && neighbour.admits(constraints.expand(start + step))) {
      start += step;
    }
    return maximise(neighbour, start, std::move(information), settings_, executor_);
  }

  // Free parameters by the item's differences between each focal group and the reference.
  Matrix contrasts(const Constraints& constraints, const Item& item) const {
    const Design& design = study_.design;
    const Index tested = item.categories - design.first_tested();
    Matrix result = Matrix::Zero(constraints.size(), tested * (design.group_count() - 1));
    for (Index c = 0; c < result.cols(); ++c) {
      const Index row = item.offset + design.first_tested() + c % tested;
      result(constraints.index()(row, 0), c) = 1;
      result(constraints.index()(row, 1 + c / tested), c) = -1;
    }
    return result;
  }

  void add_covariances(const Model& larger, Index item, ItemTest& result) const {
    const Matrix tested = contrasts(larger.constraints(), study_.design.items[item]);
    const Cholesky information(larger.combine(fitted_, terms_).information, &executor_);
    const Matrix influence = information.solve_all(tested);
    result.naive = inner(tested, influence);
    result.sandwich = inner(influence, inner(larger.score_variance(fitted_, terms_), influence));
  }

  const Study& study_;
  const ItemSet& anchors_;
  const Calibration& fitted_;
  NewtonSettings settings_;
  Executor& executor_;
  Model model_;
  std::vector<GroupTerms> terms_;
  double value_;
};

}  // namespace

std::vector<ItemTest> test_items(const Study& study, const ItemSet& anchors,
                                 const Calibration& fitted, const std::vector<Index>& items,
                                 int max_iterations, Executor& executor) {
  executor.expect(items.size());
  const Refitter refitter(study, anchors, fitted, max_iterations, executor);
  std::vector<ItemTest> tests(items.size());
  executor.for_each(items.size(), [&](std::size_t i) {
    tests[i] = refitter.test(items[i]);
    executor.advance();
  });
  return tests;
}

}  // namespace difkit
