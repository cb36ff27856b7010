#pragma once

#include <vector>

#include "irt/posterior.h"

namespace difkit {

// By Louis's identity, the observed information is the complete-data curvature less the posterior
// covariance of the complete-data score. This file computes that covariance.

// The complete-data score at each node: that of the baseline pattern, plus a change per departure.
struct ScoreTables {
  ScoreTables(const Design& design, const Sample& sample, const Tables& tables);

  struct Change {
    Span rows;      // Of the item's parameters.
    Matrix scores;  // Nodes by the item's parameters.
  };

  Matrix baseline;          // Nodes by parameters.
  Matrix baseline_by_node;  // Its transpose, padded to whole packs.
  std::vector<Change> changes;
};

// The posteriors of a run of patterns, each scaled to its pattern's weight.
struct PosteriorBlock {
  Index first;    // Pattern.
  Matrix values;  // Nodes by patterns.
  std::vector<Window> windows;
};

// Parameters by patterns: each pattern's score, times the root of its weight.
Matrix pattern_scores(const ScoreTables& scores, const Sample& sample, const PosteriorBlock& block);

// The posterior mean of (summed changes)(summed changes)', summed over the patterns.
Matrix change_products(const ScoreTables& scores, const Sample& sample, const PosteriorBlock& block,
                       Executor& executor);

// The rest of the mean of (score)(score)', which needs only the expected counts at each node, of
// everyone and of each cell.
Matrix baseline_products(const ScoreTables& scores, const Vector& node_counts,
                         const Matrix& cell_counts);

}  // namespace difkit
