#include "dif/item_tests.h"

#include <algorithm>
#include <utility>

#include "irt/covariance.h"

namespace difkit {
namespace {

// The predicted gain of the last step is added to the likelihood, so the error is far smaller.
constexpr double kRefitTolerance = 1e-5;
constexpr double kLooseRefitTolerance =
    1e-2;  // With covariates or subscales, where steps cost most.

double refit_tolerance(const Design& design) {
  return design.covariates > 0 || !design.subscales.empty() ? kLooseRefitTolerance
                                                            : kRefitTolerance;
}

class Refitter {
 public:
  Refitter(const Study& study, const Sharing& sharing, const Calibration& fitted,
           int max_iterations, Executor& executor)
      : study_(study),
        sharing_(sharing),
        fitted_(fitted),
        settings_{refit_tolerance(study.design), max_iterations, false},
        executor_(executor),
        model_(study, sharing, executor),
        terms_(model_.group_terms(fitted, Derivatives::kInformation)),
        value_(model_.combine(terms_).value) {}

  ItemTest test(Index item) const {
    const Model equal(study_, relabelled(item, Sharing::all(study_.design)), executor_);
    const Model apart(study_, relabelled(item, Sharing::none(study_.design)), executor_);
    const Optimum larger = optimum_of(apart);
    const Optimum smaller = equal.map().index() == apart.map().index() ? larger : optimum_of(equal);
    ItemTest result;
    result.likelihood_ratio = 2 * (larger.value - smaller.value);
    result.converged = smaller.converged && larger.converged;
    if (study_.weighted() || study_.design.covariates > 0) {
      describe_differences(apart, larger, study_.design.items[item], result);
    }
    return result;
  }

 private:
  Sharing relabelled(Index item, const Sharing& like) const {
    Sharing result = sharing_;
    result.label.row(item) = like.label.row(item);
    result.moved.row(item).setConstant(true);
    return result;
  }

  Optimum optimum_of(const Model& model) const {
    const Vector start = model.map().gather(fitted_, study_.group_weights());
    if (model.map().index() != model_.map().index()) return refit(model, start);
    return {start, value_, {}, 0, true};
  }

  // The gradient at `at` if each group's likelihood were its quadratic expansion around the fit.
  Vector predicted_gradient(const Model& model, const Calibration& at) const {
    std::vector<GroupTerms> predicted(terms_.size());
    for (Index g = 0; g < study_.design.group_count(); ++g) {
      const Matrix move = group_columns(study_.design, at - fitted_, g);
      predicted[g].gradient =
          terms_[g].gradient -
          terms_[g].information * Eigen::Map<const Vector>(move.data(), move.size());
    }
    return model.combine(predicted).gradient;
  }

  // The fit's information serves the neighbour too, and gives a first step at no pass over the
  // data.
  Optimum refit(const Model& neighbour, Vector start) const {
    const ParameterMap& map = neighbour.map();
    Cholesky information(neighbour.combine(terms_).information, &executor_);
    const Vector step = information.solve(predicted_gradient(neighbour, map.expand(start)));
    if (step.lpNorm<Eigen::Infinity>() < 1 && neighbour.admits(map.expand(start + step))) {
      start += step;
    }
    return maximise(neighbour, start, std::move(information), settings_, executor_);
  }

  // A covariate's effects, and each group's differences from the first that has the parameter.
  Differences differences(const Model& larger, const Optimum& optimum, const Cholesky& information,
                          const Item& item, Span columns) const {
    const ParameterMap& map = larger.map();
    Differences result;
    Matrix tested = Matrix::Zero(map.size(), item.categories() * columns.size);
    for (Index k = study_.design.first_tested(); k < item.categories(); ++k) {
      int first = ParameterMap::kFixed;
      for (Index column = columns.first; column < columns.end(); ++column) {
        if (!map.is_free(item.rows[k], column)) continue;
        const int own = map.index()(item.rows[k], column);
        if (columns.first == 0 && first == ParameterMap::kFixed) first = own;
        if (first == own) continue;
        const auto count = static_cast<Index>(result.column.size());
        if (first != ParameterMap::kFixed) tested(first, count) = -1;
        tested(own, count) = 1;
        result.column.push_back(column);
      }
    }
    if (result.column.empty()) return result;
    tested.conservativeResize(Eigen::NoChange, static_cast<Index>(result.column.size()));
    const Matrix influence = information.solve_all(tested);
    result.estimate = inner(tested, optimum.estimate);
    result.naive = inner(tested, influence);
    if (study_.weighted())
      result.sandwich = design_covariance(study_, map, terms_, influence, executor_);
    return result;
  }

  void describe_differences(const Model& larger, const Optimum& optimum, const Item& item,
                            ItemTest& result) const {
    const Design& design = study_.design;
    const Cholesky information(larger.combine(terms_).information, &executor_);
    const Span groups{0, study_.weighted() ? design.group_count() : 0};
    result.groups = differences(larger, optimum, information, item, groups);
    result.covariates = differences(larger, optimum, information, item, design.covariate_columns());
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
