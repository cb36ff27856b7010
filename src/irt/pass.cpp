#include "irt/pass.h"

#include <cmath>

namespace difkit {

Matrix score_variance(const Sample& sample, Span slice, Eigen::Ref<Matrix> scores) {
  for (Index p = 0; p < slice.size; ++p) {
    scores.col(p) *= std::sqrt(sample.squared_weight[slice[p]] / sample.weight[slice[p]]);
  }
  return gram(scores);
}

}  // namespace difkit
