#pragma once

#include <vector>

#include "irt/block.h"

namespace difkit {

// In a model with subscales: the people of a group who have the same covariates, and so share the
// blocks' tables. All that the constructor takes must outlive it.
class Stratum {
 public:
  Stratum(const Design& design, const Sample& sample, const Grid& grid, const Density& density,
          const Matrix& columns, bool scored);

  // A slice's patterns, stratum by stratum.
  std::vector<std::vector<Index>> split(Span slice) const;

  // Moves to the stratum of a pattern.
  void load(Index pattern);

  // Moves to one of its patterns, and scales the posterior so that it sums to `total`.
  DIFKIT_KERNEL Posterior visit(Index pattern, double total) {
    sample_.read_answers(pattern, answers_);
    chances_.start(density_.weights());
    double log_scale = 0;
    for (std::size_t b = 0; b < blocks.size(); ++b) {
      found[b] = blocks[b].find(answers_);
      chances_.times(blocks[b].likelihood(found[b]));
      log_scale += blocks[b].log_scale(found[b]);
    }
    const Posterior posterior = chances_.finish(total);
    return {posterior.window, posterior.log_likelihood + log_scale};
  }

  const Vector& column() const { return column_; }  // On the reference's scale.
  const Vector& chances() const { return chances_.values(); }

  std::vector<Block> blocks;
  std::vector<Index> found;  // Per block: its part of the last pattern.

 private:
  const Design& design_;
  const Sample& sample_;
  const Density& density_;
  const Matrix& columns_;
  const SpecificGrid no_factor_;

  std::vector<Index> answers_;
  Vector column_;
  Product chances_;
};

}  // namespace difkit
