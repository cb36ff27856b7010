#include "dif/comparison.h"

#include <cmath>
#include <utility>

#include "dif/draws.h"

namespace difkit {

Comparison::Comparison(const Design& design, const Scoring& scoring, const Grid& grid, Sides sides)
    : design_(design),
      grid_(grid),
      reference_(design, scoring, sides.reference, sides.focal),
      focal_(design, scoring, sides.focal, sides.reference) {}

void Comparison::load(const PairDraws& draws, Index draw, const VectorView& person) {
  const Index covariates = design_.covariates;
  const Eigen::Map<const Matrix> effects(draws.effects.col(draw).data(), design_.rows, covariates);
  reference_column_ = draws.reference.col(draw) + effects.lazyProduct(person.tail(covariates));
  focal_column_ = draws.focal.col(draw) + effects.lazyProduct(person.head(covariates));
  over_focal_group_ = false;
}

void Comparison::evaluate_at(const Vector& theta, bool evenly_spaced) {
  theta_ = theta;
  over_focal_group_ = false;
  reference_.evaluate(reference_column_, focal_column_, theta_, evenly_spaced);
  focal_.evaluate(focal_column_, reference_column_, theta_, evenly_spaced);
}

void Comparison::evaluate_over_focal_group() {
  if (over_focal_group_) return;
  const Link link = link_of(design_, focal_column_);
  evaluate_at(link.mean + link.sd * grid_.nodes.array(), true);
  if (density_.size() == 0 || shape_ != design_.shape_rows.of(focal_column_)) {
    shape_ = design_.shape_rows.of(focal_column_);
    density_ = Density(grid_, shape_).weights();
  }
  weights_ = density_;
  over_focal_group_ = true;
}

// The plain mean over 1,000 points, by the trapezoid rule when there are fewer nodes.
void Comparison::evaluate_over_fixed_range() {
  constexpr double kPoints = 1000;
  evaluate_at(grid_.nodes, true);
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

namespace {

// Each measure's value in one draw.
std::vector<Vector> measure_draw(Comparison& comparison, const PairDraws& draws, Index draw,
                                 const WeightedPoints& people,
                                 const std::vector<Measure>& measures) {
  std::vector<Vector> values(measures.size());
  for (Index k = 0; k < people.weights.size(); ++k) {
    comparison.load(draws, draw, people.points.col(k));
    for (std::size_t m = 0; m < measures.size(); ++m) {
      Vector own = measures[m].of_person(comparison);
      own *= people.weights[k];
      if (k > 0) own += values[m];
      values[m] = std::move(own);
    }
  }
  for (std::size_t m = 0; m < measures.size(); ++m) {
    if (measures[m].of_mean) values[m] = measures[m].of_mean(values[m]);
  }
  return values;
}

}  // namespace

std::vector<Matrix> measure_each(const Design& design, const Scoring& scoring,
                                 const PairDraws& draws, const WeightedPoints& people,
                                 const Grid& grid, const std::vector<Measure>& measures,
                                 Executor& executor) {
  std::vector<std::vector<Vector>> values(draws.focal.cols());
  const auto batch = [&](Index first, Index last) {
    Comparison comparison(design, scoring, grid, draws.sides);
    for (Index draw = first; draw < last; ++draw) {
      executor.checkpoint();
      values[draw] = measure_draw(comparison, draws, draw, people, measures);
    }
  };
  in_batches(draws.focal.cols(), batch, executor);
  std::vector<Matrix> result;
  result.reserve(measures.size());
  for (std::size_t m = 0; m < measures.size(); ++m) {
    const auto entry = [&](Index row, Index draw) { return values[draw][m][row]; };
    result.emplace_back(Matrix::NullaryExpr(values.at(0)[m].size(), draws.focal.cols(), entry));
  }
  return result;
}

}  // namespace difkit
