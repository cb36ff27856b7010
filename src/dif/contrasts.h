#pragma once

#include <vector>

#include "dif/stepwise.h"
#include "irt/estimates.h"

namespace difkit {

// The differences between each focal group's item parameters and the reference's, as a generalised
// least-squares regression. Its predictors are a correction to the groups' links, and for each
// comparable item a block of indicators: an item whose block is left out is an anchor.
class Contrasts {
 public:
  // The regression is linearised at `links`. `prices` are per item.
  Contrasts(const Estimates& fits, std::vector<Link> links, const Vector& prices,
            Executor& executor);

  const BlockRegression& regression() const { return regression_; }

  // For Stepwise, from a calibration of the groups on their own scales.
  Vector response(const Calibration& separate) const;

  // The blocks that misfit when the groups are linked by the item of block `seed` alone.
  struct Start {
    Vector misfit;  // Per block, as a share of its price.
    double score;
  };
  Start start_from(Index seed) const;

  std::vector<Link> links(const Stepwise& choice) const;
  ItemSet anchors(const Stepwise& choice) const;

  // The calibration on the reference's scale that a choice of anchors implies.
  Calibration constrain(const Calibration& separate, const Stepwise& choice) const;

 private:
  struct Row {
    Index item;
    Index parameter;  // Within the item.
    Index group;
  };

  Index place(const Row& row) const { return design_.items[row.item].offset + row.parameter; }
  Index link_terms() const { return 2 * (design_.group_count() - 1); }
  void list_rows(const Vector& prices);
  Calibration linked(const Calibration& separate, const std::vector<Link>& links) const;
  Vector differences(const Calibration& separate) const;
  Matrix covariance(const std::vector<Matrix>& by_group) const;
  Matrix link_predictors() const;
  void weigh_groups(const std::vector<Matrix>& covariances);

  const Estimates& fits_;
  const Design& design_;
  std::vector<Link> links_;
  std::vector<Index> comparable_;
  std::vector<Row> rows_;
  Matrix group_shares_;  // Items by groups: each group's share of the precision.
  Vector estimated_;     // The differences at the estimates.
  Matrix link_predictors_;
  Matrix weighted_predictors_;          // Rows by predictors, times the precision.
  std::vector<Matrix> item_precision_;  // Per block: the inverse of its own covariance.
  BlockRegression regression_;
};

}  // namespace difkit
