#include "irt/covariance.h"

#include <utility>

namespace difkit {
namespace {

// A cluster's total is over all groups, so that the groups covary if it holds several.
Matrix from_clusters(const Study& study, const ParameterMap& map,
                     const std::vector<GroupTerms>& groups, const MatrixView& directions) {
  Matrix totals = Matrix::Zero(directions.cols(), study.strata.clusters());
  for (Index g = 0; g < study.design.group_count(); ++g) {
    const Matrix own = outer(map.movements(g, directions).transpose(), groups[g].cluster_scores);
    for (Index c = 0; c < own.cols(); ++c) totals.col(study.samples[g].clusters[c]) += own.col(c);
  }
  return study.strata.covariance(std::move(totals));
}

}  // namespace

Matrix design_covariance(const Study& study, const ParameterMap& map,
                         const std::vector<GroupTerms>& groups, const MatrixView& directions,
                         Executor& executor) {
  return study.clustered() ? from_clusters(study, map, groups, directions)
                           : posterior_covariance(study, map, groups, directions, executor);
}

Matrix posterior_covariance(const Study& study, const ParameterMap& map,
                            const std::vector<GroupTerms>& groups, const MatrixView& directions,
                            Executor& executor) {
  Matrix covariance = Matrix::Zero(directions.cols(), directions.cols());
  if (study.clustered()) covariance = from_clusters(study, map, groups, directions);
  for (Index g = 0; g < study.design.group_count(); ++g) {
    covariance += sandwich(map.movements(g, directions), groups[g].score_variance, executor);
  }
  return covariance;
}

}  // namespace difkit
