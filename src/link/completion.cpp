#include "link/completion.h"

namespace difkit {

Completion::Completion(const Expansion& expansion, const std::vector<Index>& order,
                       Executor& executor)
    : expansion_(expansion) {
  number_unknowns(order);
  add_link_predictors();
  const Matrix reduced = reduce(expansion.information);
  Matrix information = reduce(reduced.transpose());
  information.diagonal().tail(predictors_.cols()) +=
      correction_precision().replicate(predictors_.cols() / 2, 1);
  const Cholesky factor(information, &executor);
  singular_ = factor.damped();
  const Matrix inverse = factor.inverse(&executor);

  without_differences_ = factor.solve(reduce(expansion.gradient) + reduced * expansion.point);
  const auto count = static_cast<Index>(differing_.size());
  per_difference_ = inner(inverse, Matrix::NullaryExpr(size_, count, [&](Index r, Index c) {
                            return reduced(r, differing_[c]);
                          }));
  if (!expansion.weighted()) {
    covariance_ = Cholesky(inverse, &executor);
  } else {
    const Matrix by_free = reduce(Matrix::Identity(reduced.cols(), reduced.cols()));
    covariance_ =
        Cholesky::of_covariance(expansion.covariance_along(inner(by_free, inverse)), &executor);
  }
}

void Completion::number_unknowns(const std::vector<Index>& order) {
  const Design& design = expansion_.design;
  const Eigen::MatrixXi& index = expansion_.map().index();
  unknown_of_.assign(expansion_.point.size(), kNone);
  const auto number = [&](Index row, Span columns, bool shared) {
    for (Index column = columns.first; column < columns.end(); ++column) {
      const int free = index(row, column);
      if (free == ParameterMap::kFixed || unknown_of_[free] != kNone) continue;
      unknown_of_[free] = shared && column > 0 ? unknown_of_[index(row, 0)] : size_++;
    }
  };
  // The items that the reference has come first, for the sake of a slope that is common to all.
  const Span groups{0, design.group_count()};
  for (const bool shared : {true, false}) {
    for (const Index j : order) {
      if (shared != design.modelled[0][j]) continue;
      for (Index k = 0; k < design.items[j].rows.size; ++k)
        number(design.items[j].rows[k], groups, shared);
    }
  }
  for (Index row = design.shape_rows.first; row < design.rows; ++row) {
    number(row, {0, design.columns()}, false);
  }
  size_ += 2 * (design.group_count() - 1);
}

void Completion::add_link_predictors() {
  const Design& design = expansion_.design;
  predictors_.setZero(expansion_.point.size(), 2 * (design.group_count() - 1));
  for (Index column = 1; column < design.columns(); ++column) {
    for (const Contrast& contrast : expansion_.contrasts[column]) {
      differing_.insert(differing_.end(), contrast.focal.begin(), contrast.focal.end());
      if (column >= design.group_count()) continue;
      auto own = predictors_.middleCols<2>(2 * (column - 1));
      own(expansion_.map().index()(design.items[contrast.item].slope_row(), column), 0) =
          contrast.slope;
      for (Index r = 0; r < contrast.size(); ++r) own(contrast.focal[r], 1) = contrast.shift[r];
    }
  }
  // A stretch widens the group's trait, but not what the covariates add to it.
  for (Index g = 1; design.covariates > 0 && g < design.group_count(); ++g) {
    predictors_(expansion_.map().effect_scale(g), 2 * (g - 1)) = -1;
  }
}

// The chain rule, from rows by free parameters to rows by unknowns.
Matrix Completion::reduce(const MatrixView& by_free) const {
  Matrix result = Matrix::Zero(size_, by_free.cols());
  for (Index c = 0; c < by_free.cols(); ++c) {
    for (Index r = 0; r < by_free.rows(); ++r) {
      if (unknown_of_[r] != kNone) result(unknown_of_[r], c) += by_free(r, c);
    }
  }
  result.bottomRows(predictors_.cols()) = inner(predictors_, by_free);
  return result;
}

Completion::Parameters Completion::assemble(const Vector& differences, const Vector& noise) const {
  const Vector unknowns = without_differences_ - per_difference_ * differences + noise;
  const auto corrections = unknowns.tail(predictors_.cols());
  Vector free = predictors_.lazyProduct(corrections);
  for (Index r = 0; r < free.size(); ++r) {
    if (unknown_of_[r] != kNone) free[r] += unknowns[unknown_of_[r]];
  }
  for (Index r = 0; r < differences.size(); ++r) free[differing_[r]] += differences[r];
  Parameters result{expansion_.map().expand(free), {Correction()}};
  for (Index k = 0; k < corrections.size(); k += 2) {
    result.corrections.push_back({corrections[k], corrections[k + 1]});
  }
  return result;
}

Completion::Parameters Completion::expected(const Vector& differences) const {
  return assemble(differences, Vector::Zero(size_));
}

Completion::Parameters Completion::draw(const Vector& differences, double scale,
                                        RandomStream& random) const {
  Vector normals(size_);
  for (Index r = 0; r < size_; ++r) normals[r] = scale * random.normal();
  return assemble(differences, covariance_.colour(normals));
}

}  // namespace difkit
