#include "irt/covariance.h"

#include <cmath>

namespace difkit {
namespace {

// `totals` has a row per cluster.
Matrix within_strata(const Survey& survey, Matrix totals) {
  Matrix sums = Matrix::Zero(survey.scale.size(), totals.cols());
  Vector sizes = Vector::Zero(survey.scale.size());
  for (Index c = 0; c < totals.rows(); ++c) {
    sums.row(survey.stratum[c]) += totals.row(c);
    ++sizes[survey.stratum[c]];
  }
  for (Index c = 0; c < totals.rows(); ++c) {
    const Index h = survey.stratum[c];
    totals.row(c) = (totals.row(c) - sums.row(h) / sizes[h]) * std::sqrt(survey.scale[h]);
  }
  return gram(totals.transpose());
}

// A cluster's total is over all groups, so that the groups covary if it holds several.
Matrix from_clusters(const Study& study, const ParameterMap& map,
                     const std::vector<GroupTerms>& groups, const MatrixView& directions) {
  Matrix totals = Matrix::Zero(static_cast<Index>(study.survey.stratum.size()), directions.cols());
  for (Index g = 0; g < study.design.group_count(); ++g) {
    const Matrix own = outer(groups[g].cluster_scores, map.movements(g, directions).transpose());
    for (Index c = 0; c < own.rows(); ++c) totals.row(study.samples[g].clusters[c]) += own.row(c);
  }
  return within_strata(study.survey, std::move(totals));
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
