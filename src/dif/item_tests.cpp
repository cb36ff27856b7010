#include "dif/item_tests.h"

#include <algorithm>
#include <utility>

namespace difkit {
namespace {

// The predicted gain of the last step is added to the likelihood, so the error is far smaller.
constexpr double kRefitTolerance = 1e-5;

class Refitter {
 public:
  Refitter(const Study& study, const Sharing& sharing, const Calibration& fitted,
           int max_iterations, Executor& executor)
      : study_(study),
        sharing_(sharing),
        fitted_(fitted),
        settings_{kRefitTolerance, max_iterations, false},
        executor_(executor),
        model_(study, sharing, executor),
        terms_(model_.group_terms(fitted, Derivatives::kInformation)),
        value_(model_.combine(fitted, terms_).value) {}

  ItemTest test(Index item) const {
    const Model equal(study_, relabelled(item, Sharing::all(study_.design)), executor_);
    const Model apart(study_, relabelled(item, Sharing::none(study_.design)), executor_);
    const Optimum smaller = optimum_of(equal);
    const Optimum larger = optimum_of(apart);
    ItemTest result;
    result.likelihood_ratio = 2 * (larger.value - smaller.value);
    result.converged = smaller.converged && larger.converged;
    if (study_.weighted()) add_covariances(apart, item, result);
    return result;
  }

 private:
  Sharing relabelled(Index item, const Sharing& like) const {
    Sharing result = sharing_;
    result.label.row(item) = like.label.row(item);
    return result;
  }

  Optimum optimum_of(const Model& model) const {
    if (model.constraints().index() != model_.constraints().index()) return refit(model);
    return {{}, value_, {}, 0, true};
  }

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

  // Free parameters by the item's differences from the first group that has each of its parameters.
  Matrix contrasts(const Constraints& constraints, const Item& item) const {
    const Design& design = study_.design;
    Matrix result = Matrix::Zero(constraints.size(), item.categories * design.group_count());
    Index count = 0;
    for (Index k = design.first_tested(); k < item.categories; ++k) {
      int first = Constraints::kFixed;
      for (Index g = 0; g < design.group_count(); ++g) {
        if (!constraints.is_free(item.offset + k, g)) continue;
        const int own = constraints.index()(item.offset + k, g);
        if (first == Constraints::kFixed) first = own;
        if (first == own) continue;
        result(first, count) = 1;
        result(own, count++) = -1;
      }
    }
    return result.leftCols(count);
  }

  void add_covariances(const Model& larger, Index item, ItemTest& result) const {
    const Matrix tested = contrasts(larger.constraints(), study_.design.items[item]);
    if (tested.cols() == 0) return;
    const Cholesky information(larger.combine(fitted_, terms_).information, &executor_);
    const Matrix influence = information.solve_all(tested);
    result.naive = inner(tested, influence);
    result.sandwich = inner(influence, inner(larger.score_variance(fitted_, terms_), influence));
  }

  const Study& study_;
  const Sharing& sharing_;
  const Calibration& fitted_;
  NewtonSettings settings_;
  Executor& executor_;
  Model model_;
  std::vector<GroupTerms> terms_;
  double value_;
};

}  // namespace

std::vector<ItemTest> test_items(const Study& study, const Sharing& sharing,
                                 const Calibration& fitted, const std::vector<Index>& items,
                                 int max_iterations, Executor& executor) {
  executor.expect(items.size());
  const Refitter refitter(study, sharing, fitted, max_iterations, executor);
  std::vector<ItemTest> tests(items.size());
  executor.for_each(items.size(), [&](std::size_t i) {
    tests[i] = refitter.test(items[i]);
    executor.advance();
  });
  return tests;
}

}  // namespace difkit
