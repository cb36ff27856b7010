#include "numeric/gaussian.h"

#include <utility>

#include "numeric/random.h"

namespace difkit {

Gaussian::Gaussian(Vector mean, const Matrix& covariance, std::vector<Index> order,
                   std::uint64_t seed, Executor& executor)
    : mean_(std::move(mean)),
      order_(std::move(order)),
      factor_(Cholesky::of_covariance(submatrix(covariance, order_), &executor)),
      seed_(seed) {}

Vector Gaussian::draw(Index number, double scale) const {
  RandomStream stream(seed_, number);
  Vector normals(mean_.size());
  for (Index i = 0; i < normals.size(); ++i) normals[i] = scale * stream.normal();
  const Vector deviates = factor_.colour(normals);
  Vector result = mean_;
  for (Index i = 0; i < result.size(); ++i) result[order_[i]] += deviates[i];
  return result;
}

}  // namespace difkit
