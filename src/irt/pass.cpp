#include "irt/pass.h"

#include <cmath>

namespace difkit {

ScoreSums::ScoreSums(const Sample& sample, Span slice, Matrix scores)
    : sample_(&sample), slice_(slice) {
  if (!sample.clusters.empty()) {
    variance_.setZero(scores.rows(), scores.rows());
    waiting_ = std::move(scores);
    return;
  }
  for (Index p = 0; p < slice.size; ++p) {
    scores.col(p) *= std::sqrt(sample.squared_weight[slice[p]] / sample.weight[slice[p]]);
  }
  variance_ = gram(scores);
}

void ScoreSums::add_to_clusters(Span slice, const Matrix& scores) {
  for (Index p = 0; p < scores.cols(); ++p) {
    const double root = std::sqrt(sample_->weight[slice[p]]);
    for (auto k = sample_->part_starts[slice[p]]; k < sample_->part_starts[slice[p] + 1]; ++k) {
      by_cluster_.col(sample_->parts[k].cluster) += sample_->parts[k].share * root * scores.col(p);
    }
  }
}

void ScoreSums::settle() {
  if (waiting_.size() == 0) return;
  by_cluster_.setZero(waiting_.rows(), static_cast<Index>(sample_->clusters.size()));
  add_to_clusters(slice_, std::exchange(waiting_, Matrix()));
}

void ScoreSums::operator+=(const ScoreSums& other) {
  settle();
  variance_ += other.variance_;
  add_to_clusters(other.slice_, other.waiting_);
}

void ScoreSums::move_into(GroupTerms& terms) {
  settle();
  terms.score_variance = std::move(variance_);
  terms.cluster_scores = by_cluster_.transpose();
}

void FeatureSums::operator+=(const FeatureSums& other) {
  log_likelihood += other.log_likelihood;
  node_counts += other.node_counts;
  gradient += other.gradient;
  information += other.information;
  scores += other.scores;
}

GroupTerms FeatureSums::into_terms(const Design& design, const Density& density, Matrix square) {
  GroupTerms terms;
  terms.value = log_likelihood;
  terms.gradient = Vector::Map(gradient.data(), gradient.size());
  if (square.size() == 0) return terms;
  terms.information = std::move(square);
  design.shape_rows.block_of(terms.information) += density.curvature(node_counts);
  scores.move_into(terms);
  return terms;
}

}  // namespace difkit
