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
      normal_weights_(Density(grid, Vector()).weights()) {}

void Comparison::load(const double* calibration) {
  calibration_ = Eigen::Map<const Matrix>(calibration, design_.rows(), design_.group_count());
}

void Comparison::evaluate_at(const Vector& theta) {
  theta_ = theta;
  reference_.evaluate(calibration_, theta_);
  focal_.evaluate(calibration_, theta_);
}

void Comparison::evaluate_over_focal_group() {
  const Link link = link_of(design_, calibration_, group_);
  evaluate_at(link.mean + link.sd * grid_.nodes.array());
  const auto shape = calibration_.col(group_).segment(design_.shape_row(), design_.shape_terms);
  weights_ = shape.size() == 0 ? normal_weights_ : Density(grid_, shape).weights();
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

Matrix measure_each(const Design& design, const Scoring& scoring, const MatrixView& calibrations,
                    Index nodes, const Measure& measure, Executor& executor) {
  const Grid grid(nodes, design.shape_terms);
  const Index focal_groups = design.group_count() - 1;
  std::vector<Vector> values(calibrations.cols() * focal_groups);
  const auto batch = [&](Index first, Index last) {
    for (Index g = 0; g < focal_groups; ++g) {
      Comparison comparison(design, scoring, grid, g + 1);
      for (Index draw = first; draw < last; ++draw) {
        executor.checkpoint();
        comparison.load(calibrations.col(draw).data());
        values[draw * focal_groups + g] = measure(comparison);
      }
    }
  };
  in_batches(calibrations.cols(), batch, executor);
  const Index size = values.at(0).size();
  return Matrix::NullaryExpr(size * focal_groups, calibrations.cols(), [&](Index row, Index draw) {
    return values[draw * focal_groups + row / size][row % size];
  });
}

}  // namespace difkit
