#include "irt/condense.h"

#include <cmath>
#include <utility>
#include <vector>

namespace difkit {
namespace {

constexpr double kWidestBand = 0.3;  // The SD of the trait's mean within it.
constexpr int kDeepest = 4;

struct Point {
  Vector place;
  double weight;
};

// One of the uncorrelated ways in which a band's people differ, scaled to an SD of 1.
struct Axis {
  Vector direction;
  double skewness;
};

std::vector<Axis> find_axes(Matrix residuals, const Vector& shares) {
  std::vector<Axis> axes;
  for (Index c = 0; c < residuals.rows(); ++c) {
    const double sd = std::sqrt(residuals.row(c).cwiseAbs2().dot(shares));
    if (sd < 1e-6) continue;
    const Vector z = residuals.row(c) / sd;
    const Vector direction = residuals * z.cwiseProduct(shares);
    residuals -= direction * z.transpose();
    axes.push_back({direction, z.array().cube().matrix().dot(shares)});
  }
  return axes;
}

// Two points on each axis, which keep the means, the covariances and each axis's skewness.
void add_band(const WeightedPoints& band, std::vector<Point>& points) {
  const double total = band.weights.sum();
  const Vector mean = band.points * band.weights / total;
  const std::vector<Axis> axes = find_axes(band.points.colwise() - mean, band.weights / total);
  if (axes.empty()) points.push_back({mean, total});
  const auto count = static_cast<double>(axes.size());
  for (const Axis& axis : axes) {
    const double width = std::sqrt(axis.skewness * axis.skewness + 4 * count);
    for (const double side : {-1.0, 1.0}) {
      points.push_back({mean + (axis.skewness + side * width) / 2 * axis.direction,
                        total / count * (1 - side * axis.skewness / width) / 2});
    }
  }
}

WeightedPoints on_side(const WeightedPoints& band, const Vector& levels, bool above) {
  const Index count = ((levels.array() > 0) == above).count();
  WeightedPoints side{Matrix(band.points.rows(), count), Vector(count)};
  for (Index i = 0, kept = 0; kept < count; ++i) {
    if ((levels[i] > 0) != above) continue;
    side.points.col(kept) = band.points.col(i);
    side.weights[kept++] = band.weights[i];
  }
  return side;
}

void split(const WeightedPoints& band, const Vector& trait, int depth, std::vector<Point>& points) {
  Vector levels = band.points.transpose() * trait;
  levels.array() -= levels.dot(band.weights) / band.weights.sum();
  const double variance = levels.cwiseAbs2().dot(band.weights) / band.weights.sum();
  if (depth == kDeepest || !(variance > kWidestBand * kWidestBand)) return add_band(band, points);
  for (const bool above : {false, true}) {
    split(on_side(band, levels, above), trait, depth + 1, points);
  }
}

}  // namespace

WeightedPoints condense(const WeightedPoints& people, const Vector& trait) {
  if (trait.size() == 0) return {Matrix(0, 1), Vector::Ones(1)};
  std::vector<Point> points;
  split({people.points, people.weights / people.weights.sum()}, trait, 0, points);
  const auto count = static_cast<Index>(points.size());
  WeightedPoints result{Matrix(trait.size(), count), Vector(count)};
  for (Index k = 0; k < count; ++k) {
    result.points.col(k) = points[k].place;
    result.weights[k] = points[k].weight;
  }
  return result;
}

}  // namespace difkit
