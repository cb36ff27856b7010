#pragma once

#include <cstdint>
#include <vector>

#include "numeric/cholesky.h"

namespace difkit {

// Draws from a multivariate normal distribution.
class Gaussian {
 public:
  // Variables take their random numbers in `order`, so that a caller can make the draws
  // independent of how its variables happen to be arranged.
  Gaussian(Vector mean, const Matrix& covariance, std::vector<Index> order, std::uint64_t seed,
           Executor& executor);

  // `scale` multiplies the deviation from the mean.
  Vector draw(Index number, double scale) const;

 private:
  Vector mean_;
  std::vector<Index> order_;
  Cholesky factor_;
  std::uint64_t seed_;
};

}  // namespace difkit
