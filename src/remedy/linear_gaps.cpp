#include "remedy/linear_gaps.h"

#include "dif/draws.h"

namespace difkit {
namespace {

// At each level, the share of people whom one more point takes past the cut-off. The total is taken
// to be normal, and as noisy as that of half of the test.
Vector near_cutoff(const ItemMoments& items, const Vector& weights, double least) {
  constexpr double kTwoPi = 6.283185307179586;
  const Eigen::ArrayXd variance = 2 * items.variance.rowwise().sum().array() + 1e-6;
  const Eigen::ArrayXd distance = items.mean.rowwise().sum().array() - (least - 0.5);
  const Eigen::ArrayXd exponent = (-distance.square() / (2 * variance)).max(-200);
  return weights.array() * exponent.exp() / (kTwoPi * variance).sqrt();
}

// Items by draws.
Matrix differences(const FormProblem& problem, const GroupDraws& group, Executor& executor) {
  Matrix result(problem.design.item_count(), group.count());
  const auto batch = [&](Index first, Index last) {
    Chances chances(problem.design, problem.scoring, group);
    for (Index draw = first; draw < last; ++draw) {
      executor.checkpoint();
      chances.load(draw);
      const ItemMoments reference(chances.reference());
      result.col(draw) = inner(reference.mean - ItemMoments(chances.focal()).mean,
                               near_cutoff(reference, chances.weights(), problem.least));
    }
  };
  in_batches(group.count(), batch, executor);
  return result;
}

}  // namespace

LinearGaps::LinearGaps(const FormProblem& problem, const Chances& reference, Executor& executor)
    : products(Matrix::Zero(problem.design.item_count(), problem.design.item_count())) {
  for (const GroupDraws& group : problem.groups) {
    products += gram(differences(problem, group, executor)) / static_cast<double>(group.count());
  }
  products /= static_cast<double>(problem.groups.size());

  const ItemMoments items(reference.focal());
  const Vector near = near_cutoff(items, reference.weights(), problem.least);
  Vector total = items.mean.rowwise().sum();
  total.array() -= total.dot(near) / near.sum();
  slopes = inner(items.mean, near.cwiseProduct(total));
  slopes /= slopes.sum();
}

}  // namespace difkit
