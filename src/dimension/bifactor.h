#pragma once

#include <vector>

#include "numeric/matrix.h"

namespace difkit::dimension {

struct Observed {
  // A precision is one over the variance, and 0 for a correlation that is unknown.
  Observed(Matrix values, const Matrix& precisions);

  Index size() const { return correlations.rows(); }

  Matrix correlations;
  Matrix weights;  // The precisions of Fisher's z, so that high correlations do not rule a fit.
};

using ItemSets = std::vector<std::vector<Index>>;

// Loadings on one factor that fit all correlations. Most are positive.
Vector one_factor(const Observed& observed);

// Those that fit the correlations between items of different sets, from a start. Two sets leave
// open how they share the factor, and keep the start's balance.
Vector general_loadings(const Observed& observed, const ItemSets& sets, Vector loadings,
                        int rounds);

struct Bifactor {
  Vector general;
  Vector specific;  // 0 for an item in no set.
};

// By least squares. The general factor is fitted between the sets, and each set's to what is left.
Bifactor fit_bifactor(const Observed& observed, const ItemSets& sets);

}  // namespace difkit::dimension
