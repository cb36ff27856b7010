#pragma once

#include <vector>

#include "irt/block.h"
#include "irt/product.h"

namespace difkit {

// In a model with subscales: the people of a group who have the same covariates, and so share the
// blocks' tables. All that the constructor takes must outlive it.
class Stratum {
 public:
  Stratum(const Design& design, const Sample& sample, const Grid& grid, const Density& density,
          const Matrix& columns, bool scored);

  // A slice's patterns, stratum by stratum.
  std::vector<std::vector<Index>> split(Span slice) const;

  // Moves to a stratum.
  void load(const std::vector<Index>& patterns);

  // Moves to its `k`-th pattern, and scales the posterior so that it sums to `total`.
  DIFKIT_KERNEL Posterior visit(Index k, double total) {
    chances_.start(density_.weights());
    double log_scale = 0;
    for (std::size_t b = 0; b < blocks.size(); ++b) {
      chances_.times(blocks[b].likelihood(part(k, b)));
      log_scale += blocks[b].log_scale(part(k, b));
    }
    const Posterior posterior = chances_.finish(total);
    return {posterior.window, posterior.log_likelihood + log_scale};
  }

  // The place in a block of its part of the `k`-th pattern.
  Index part(Index k, std::size_t block) const { return parts_[k * blocks.size() + block]; }

  const Vector& column() const { return column_; }  // On the reference's scale.
  const Vector& chances() const { return chances_.values(); }

  std::vector<Block> blocks;

 private:
  const Design& design_;
  const Sample& sample_;
  const Density& density_;
  const Matrix& columns_;
  const SpecificGrid no_factor_;

  std::vector<std::vector<Index>> answers_;
  std::vector<Index> parts_;
  Vector column_;
  Product chances_;
};

}  // namespace difkit
