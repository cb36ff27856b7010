#include "dimension/bifactor.h"

#include <cmath>
#include <utility>

namespace difkit::dimension {
namespace {

constexpr double kLargestLoading = 0.95;
constexpr int kRounds = 200;

// Moves every loading halfway to its best value given the others, so that no item comes first.
Vector least_squares(const Matrix& targets, const Matrix& weights, Vector loadings, int rounds) {
  const Matrix weighted = weights.cwiseProduct(targets);
  const double ridge = 1e-3 * weights.maxCoeff() + 1e-12;
  for (int round = 0; round < rounds; ++round) {
    const Vector best = weighted.lazyProduct(loadings).array() /
                        (weights.lazyProduct(loadings.cwiseAbs2()).array() + ridge);
    const Vector step = (best.cwiseMin(kLargestLoading).cwiseMax(-kLargestLoading) - loadings) / 2;
    loadings += step;
    if (step.lpNorm<Eigen::Infinity>() < 1e-5) break;
  }
  return loadings;
}

// It starts from the item that has most in common with the others, since signs may be mixed.
Vector first_factor(const Matrix& targets, const Matrix& weights) {
  Matrix known = (weights.array() > 0).select(targets, 0);
  Index central = 0;
  known.colwise().squaredNorm().maxCoeff(&central);
  Vector start = known.col(central);
  start[central] = start.lpNorm<Eigen::Infinity>();
  start /= std::sqrt(start[central] + 1e-12);
  const Vector loadings = least_squares(targets, weights, start, kRounds);
  return loadings.sum() < 0 ? Vector(-loadings) : loadings;
}

}  // namespace

Observed::Observed(Matrix values, const Matrix& precisions)
    : correlations(std::move(values)),
      weights(precisions.array() * (1 - correlations.array().square()).square()) {
  weights.diagonal().setZero();
}

Vector one_factor(const Observed& observed) {
  return first_factor(observed.correlations, observed.weights);
}

Vector general_loadings(const Observed& observed, const ItemSets& sets, Vector loadings,
                        int rounds) {
  Matrix between = observed.weights;
  for (const std::vector<Index>& set : sets) {
    for (const Index i : set) {
      for (const Index j : set) between(i, j) = 0;
    }
  }
  return least_squares(observed.correlations, between, std::move(loadings), rounds);
}

Bifactor fit_bifactor(const Observed& observed, const ItemSets& sets) {
  Bifactor result{general_loadings(observed, sets, one_factor(observed), kRounds),
                  Vector::Zero(observed.size())};
  const Matrix left = observed.correlations - gram(result.general);
  for (const std::vector<Index>& set : sets) {
    const Vector own = first_factor(submatrix(left, set), submatrix(observed.weights, set));
    for (Index k = 0; k < own.size(); ++k) {
      const double room = std::sqrt(0.98 - std::pow(result.general[set[k]], 2));
      result.specific[set[k]] = std::copysign(std::min(std::abs(own[k]), room), own[k]);
    }
  }
  return result;
}

}  // namespace difkit::dimension
