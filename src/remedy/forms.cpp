#include "remedy/forms.h"

namespace difkit {

Reliability::Reliability(const Chances& chances) {
  const ItemMoments moments(chances.focal());
  const Vector& weights = chances.weights();
  const Matrix centred = moments.mean.rowwise() - inner(weights, moments.mean).row(0);
  signal = inner(centred, weights.asDiagonal() * centred);
  noise = inner(moments.variance, weights);
}

}  // namespace difkit
