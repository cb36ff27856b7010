#include "dif/release.h"

#include <vector>

namespace difkit {
namespace {

// Away from a group's own optimum, its information times a stretch or a shift of its scale holds a
// term in the gradient. That term has mean zero, but in a small group with many items it makes the
// matrix indefinite. A symmetric correction of rank four takes it out.
void steady_information(const Design& design, const VectorView& own, GroupTerms& terms) {
  Matrix moves = Matrix::Zero(design.mean_row(), 2);
  Matrix noise = Matrix::Zero(design.mean_row(), 2);
  for (const Item& item : design.items) {
    moves(item.offset, 0) = own[item.offset];
    noise(item.offset, 0) = terms.gradient[item.offset];
    for (Index k = 1; k < item.categories; ++k) {
      moves(item.offset + k, 1) = item.steps(k) * own[item.offset];
      noise(item.offset, 1) += item.steps(k) * terms.gradient[item.offset + k];
    }
  }
  const Matrix weighted = terms.information.diagonal().cwiseAbs().asDiagonal() * moves;
  const Matrix dual = outer(weighted, Cholesky(inner(weighted, moves)).inverse());
  terms.information -= outer(noise, dual) + outer(dual, noise);
}

}  // namespace

Approximation release_anchors(const Study& study, const Calibration& linked, Executor& executor) {
  const Design& design = study.design;
  const Model separate(study, ItemSet(design.items.size(), false), executor);
  Calibration own = Calibration::Zero(linked.rows(), linked.cols());
  for (Index g = 0; g < own.cols(); ++g) {
    own.col(g).head(design.mean_row()) = own_parameters(design, linked, g);
  }
  std::vector<GroupTerms> groups = separate.group_terms(own, Derivatives::kInformation);
  for (Index g = 0; g < own.cols(); ++g) steady_information(design, own.col(g), groups[g]);
  const Evaluation at = separate.combine(own, groups);
  const Cholesky information(at.information, &executor);
  Approximation result{
      separate.constraints().gather(own, study.group_weights()) + information.solve(at.gradient),
      information.inverse(&executor)};
  if (study.weighted()) {
    result.covariance = sandwich(result.covariance, separate.score_variance(own, groups), executor);
  }
  return result;
}

}  // namespace difkit
