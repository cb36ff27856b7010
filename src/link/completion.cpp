#include "link/completion.h"

namespace difkit {

Completion::Completion(const Expansion& expansion, const std::vector<Index>& order,
                       Executor& executor)
    : expansion_(expansion) {
  number_unknowns(order);
  add_link_predictors();
  const Matrix reduced = reduce(expansion.information);
  Matrix information = reduce(reduced.transpose());
  information.diagonal().tail(2) += correction_precision();
  const Cholesky factor(information, &executor);
  singular_ = factor.damped();
  const Matrix inverse = factor.inverse(&executor);

  without_differences_ = factor.solve(reduce(expansion.gradient) + reduced * expansion.point);
  const auto count = static_cast<Index>(differing_.size());
  per_difference_ = inner(inverse, Matrix::NullaryExpr(size_, count, [&](Index r, Index c) {
                            return reduced(r, differing_[c]);
                          }));
  if (expansion.score_variance.size() == 0) {
    covariance_ = Cholesky(inverse, &executor);
  } else {
    const Matrix variance = reduce(reduce(expansion.score_variance).transpose());
    covariance_ = Cholesky(sandwich(inverse, variance, executor), &executor);
  }
}

void Completion::number_unknowns(const std::vector<Index>& order) {
  constexpr Index kNone = -1;
  const Design& design = expansion_.design;
  const Eigen::MatrixXi& index = expansion_.constraints().index();
  unknown_of_.assign(expansion_.point.size(), kNone);
  const auto number = [&](Index row, bool shared) {
    for (Index g = 0; g < 2; ++g) {
      const int free = index(row, g);
      if (free == Constraints::kFixed || unknown_of_[free] != kNone) continue;
      unknown_of_[free] = shared && g == 1 ? unknown_of_[index(row, 0)] : size_++;
    }
  };
  // The items that both groups have come first, for the sake of a slope that is common to all.
  for (const bool shared : {true, false}) {
    for (const Index j : order) {
      if (shared != (design.modelled[0][j] && design.modelled[1][j])) continue;
      for (Index k = 0; k < design.items[j].categories; ++k)
        number(design.items[j].offset + k, shared);
    }
  }
  for (Index row = design.shape_row(); row < design.mean_row(); ++row) number(row, false);
  size_ += 2;
}

void Completion::add_link_predictors() {
  predictors_.setZero(expansion_.point.size(), 2);
  for (const Contrast& contrast : expansion_.contrasts) {
    predictors_(expansion_.constraints().index()(contrast.shape.offset, 1), 0) = contrast.slope;
    for (Index r = 0; r < contrast.size(); ++r) {
      predictors_(contrast.focal[r], 1) = contrast.shift[r];
      differing_.push_back(contrast.focal[r]);
    }
  }
}

// The chain rule, from rows by free parameters to rows by unknowns.
Matrix Completion::reduce(const MatrixView& by_free) const {
  Matrix result = Matrix::Zero(size_, by_free.cols());
  for (Index c = 0; c < by_free.cols(); ++c) {
    for (Index r = 0; r < by_free.rows(); ++r) result(unknown_of_[r], c) += by_free(r, c);
  }
  result.bottomRows(2) = inner(predictors_, by_free);
  return result;
}

Completion::Parameters Completion::assemble(const Vector& differences, const Vector& noise) const {
  const Vector unknowns = without_differences_ - per_difference_ * differences + noise;
  Vector free = predictors_.lazyProduct(unknowns.tail(2));
  for (Index r = 0; r < free.size(); ++r) free[r] += unknowns[unknown_of_[r]];
  for (Index r = 0; r < differences.size(); ++r) free[differing_[r]] += differences[r];
  return {expansion_.constraints().expand(free), {unknowns[size_ - 2], unknowns[size_ - 1]}};
}

Completion::Parameters Completion::expected(const Vector& differences) const {
  return assemble(differences, Vector::Zero(size_));
}

Completion::Parameters Completion::draw(const Vector& differences, RandomStream& random) const {
  Vector normals(size_);
  for (Index r = 0; r < size_; ++r) normals[r] = random.normal();
  return assemble(differences, covariance_.colour(normals));
}

}  // namespace difkit
