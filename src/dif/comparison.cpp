#include "dif/comparison.h"

#include <cmath>

#include "dif/draws.h"

namespace difkit {

Comparison::Comparison(const Design& design, const Scoring& scoring, const Grid& grid, Index focal)
    : design_(design),
      grid_(grid),
      group_(focal),
      reference_(design, scoring, 0, focal),
      focal_(design, scoring, focal, 0),
      calibration_(Calibration::Zero(design.rows(), design.group_count())),
      normal_weights_(Density(grid, Vector()).weights()) {}

void Comparison::load(const VectorView& reference, const VectorView& focal) {
  calibration_.col(0) = reference;
  calibration_.col(group_) = focal;
  over_focal_group_ = false;
}

void Comparison::evaluate_at(const Vector& theta) {
  theta_ = theta;
  over_focal_group_ = false;
  reference_.evaluate(calibration_, theta_);
  focal_.evaluate(calibration_, theta_);
}

void Comparison::evaluate_over_focal_group() {
  if (over_focal_group_) return;
  const Link link = link_of(design_, calibration_, group_);
  evaluate_at(link.mean + link.sd * grid_.nodes.array());
  const auto shape = calibration_.col(group_).segment(design_.shape_row(), design_.shape_terms);
  weights_ = shape.size() == 0 ? normal_weights_ : Density(grid_, shape).weights();
  over_focal_group_ = true;
}

// The plain mean over 1,000 points, by the trapezoid rule when there are fewer nodes.
void Comparison::evaluate_over_fixed_range() {
  constexpr double kPoints = 1000;
  evaluate_at(grid_.nodes);
  const Index last = theta_.size() - 1;
  weights_.setOnes(last + 1);
  weights_[0] = weights_[last] = (1 + static_cast<double>(last) / (kPoints - 1)) / 2;
  weights_ /= weights_.sum();
}

// |curve| has a kink at each root. The Euler-Maclaurin term for a kink at a share t of the way
// between two nodes keeps a coarse grid accurate.
double Comparison::mean_size(const Vector& curve) const {
  double mean = curve.cwiseAbs().dot(weights_);
  for (Index q = 0; q + 1 < curve.size(); ++q) {
    if (curve[q] * curve[q + 1] >= 0) continue;
    const double rise = std::abs(curve[q + 1] - curve[q]);
    const double t = std::abs(curve[q]) / rise;
    mean += rise * (t * t - t + 1.0 / 6) * ((1 - t) * weights_[q] + t * weights_[q + 1]);
  }
  return mean;
}

std::vector<Matrix> measure_each(const Design& design, const Scoring& scoring,
                                 const PairDraws& draws, Index nodes,
                                 const std::vector<Measure>& measures, Executor& executor) {
  const Grid grid(nodes, design.shape_terms);
  std::vector<std::vector<Vector>> values(measures.size(), std::vector<Vector>(draws.focal.cols()));
  const auto batch = [&](Index first, Index last) {
    Comparison comparison(design, scoring, grid, draws.group);
    for (Index draw = first; draw < last; ++draw) {
      executor.checkpoint();
      comparison.load(draws.reference.col(draw), draws.focal.col(draw));
      for (std::size_t m = 0; m < measures.size(); ++m) values[m][draw] = measures[m](comparison);
    }
  };
  in_batches(draws.focal.cols(), batch, executor);
  std::vector<Matrix> result;
  result.reserve(values.size());
  for (const std::vector<Vector>& columns : values) {
    const auto entry = [&](Index row, Index draw) { return columns[draw][row]; };
    result.emplace_back(Matrix::NullaryExpr(columns.at(0).size(), draws.focal.cols(), entry));
  }
  return result;
}

}  // namespace difkit
