#include "dimension/polychoric.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>

namespace difkit::dimension {
namespace {

constexpr double kPi = 3.14159265358979323846;
constexpr double kMostCorrelation = 0.999;
constexpr double kLeastProbability = 1e-10;

// The five-point Gauss-Legendre rule on [-1, 1].
constexpr std::array<double, 5> kNodes = {-0.906179845938664, -0.538469310105683, 0,
                                          0.538469310105683, 0.906179845938664};
constexpr std::array<double, 5> kWeights = {0.236926885056189, 0.478628670499366, 0.568888888888889,
                                            0.478628670499366, 0.236926885056189};

// A probability, with its first two derivatives in the correlation.
struct Mass {
  double value = 0, slope = 0, curvature = 0;

  Mass operator-(const Mass& other) const {
    return {value - other.value, slope - other.slope, curvature - other.curvature};
  }
};

// The standard bivariate normal. Its distribution function exceeds that under independence by the
// integral of its density over the correlation, which is smooth in the angle asin(correlation).
class BivariateNormal {
 public:
  void set_correlation(double rho) {
    rho_ = rho;
    nodes_.clear();
    const double end = std::asin(std::abs(rho));
    // The panels narrow toward a right angle, where the integrand turns sharp.
    for (double from = 0; from < end;) {
      const double to = std::min(end, from + std::min(0.3, (kPi / 2 - from) / 4));
      const double half = std::copysign((to - from) / 2, rho);
      for (std::size_t q = 0; q < kNodes.size(); ++q) {
        const double sine = std::sin(std::copysign(from, rho) + half * (1 + kNodes[q]));
        nodes_.push_back({sine, 1 / (1 - sine * sine), half * kWeights[q] / (2 * kPi)});
      }
      from = to;
    }
  }

  // P(X < h, Y < k), less its value under independence.
  Mass excess(double h, double k) const {
    const double product = h * k;
    const double squares = (h * h + k * k) / 2;
    double value = 0;
    for (const Node& node : nodes_) {
      value += node.weight * std::exp((product * node.rho - squares) * node.precision);
    }
    const double precision = 1 / (1 - rho_ * rho_);
    const double exponent = (product * rho_ - squares) * precision;
    const double density = std::exp(exponent) * std::sqrt(precision) / (2 * kPi);
    return {value, density, density * precision * (rho_ + product + 2 * rho_ * exponent)};
  }

 private:
  struct Node {
    double rho, precision, weight;
  };

  double rho_ = 0;
  std::vector<Node> nodes_;
};

class TableLikelihood {
 public:
  TableLikelihood(const std::vector<double>& table, const Thresholds& rows,
                  const Thresholds& columns)
      : table_(table),
        rows_(rows),
        columns_(columns),
        stride_(columns.at.size() + 2),
        corners_((rows.at.size() + 2) * stride_) {}

  // The derivatives of the log-likelihood; `value` is not needed, and is left at zero.
  Mass derivatives(double rho) {
    set_corners(rho);
    Mass total;
    const double* people = table_.data();
    for (std::size_t r = 0; r <= rows_.at.size(); ++r) {
      for (std::size_t c = 0; c <= columns_.at.size(); ++c, ++people) {
        const Mass* low = &corners_[r * stride_ + c];
        const Mass cell = (low[stride_ + 1] - low[stride_]) - (low[1] - low[0]);
        const double probability = share(rows_, r) * share(columns_, c) + cell.value;
        // Rounding swamps a smaller probability. Its cell still pulls toward independence.
        const bool vanished = probability < kLeastProbability;
        const double score = vanished ? -20 * rho / (1 - rho * rho) : cell.slope / probability;
        total.slope += *people * score;
        if (!vanished) total.curvature += *people * (cell.curvature / probability - score * score);
      }
    }
    information_ = -total.curvature;
    return total;
  }

  // At the last evaluation.
  double information() const { return information_; }

 private:
  static double share(const Thresholds& item, std::size_t k) {
    return (k < item.below.size() ? item.below[k] : 1) - (k > 0 ? item.below[k - 1] : 0);
  }

  // The outer corners lie at infinity, where the excess is zero.
  void set_corners(double rho) {
    normal_.set_correlation(rho);
    for (std::size_t r = 0; r < rows_.at.size(); ++r) {
      for (std::size_t c = 0; c < columns_.at.size(); ++c) {
        corners_[(r + 1) * stride_ + c + 1] = normal_.excess(rows_.at[r], columns_.at[c]);
      }
    }
  }

  const std::vector<double>& table_;
  const Thresholds& rows_;
  const Thresholds& columns_;
  std::size_t stride_;
  std::vector<Mass> corners_;
  BivariateNormal normal_;
  double information_ = 0;
};

// Newton's method, which bisects whenever a step would leave the bracket around the maximum.
double find_maximum(TableLikelihood& likelihood) {
  double low = -kMostCorrelation;
  double high = kMostCorrelation;
  double rho = 0;
  for (int step = 0; step < 100 && high - low > 1e-8; ++step) {
    const Mass at = likelihood.derivatives(rho);
    const double newton = at.curvature < 0 ? rho - at.slope / at.curvature : 2;
    if (std::abs(newton - rho) < 1e-5) return newton;
    (at.slope > 0 ? low : high) = rho;
    rho = newton > low && newton < high ? newton : (low + high) / 2;
  }
  return rho;
}

// When no two people order the items differently, the likelihood levels off toward a perfect
// correlation, and the search stops anywhere on that plateau.
Polychoric estimate(TableLikelihood likelihood, double people, bool filled) {
  const double rho = find_maximum(likelihood);
  const double precision = std::max(likelihood.information(), 0.0);
  const double bound = std::copysign(kMostCorrelation, rho);
  const bool plateau = std::abs(rho) > 0.9 && likelihood.derivatives(bound).slope * bound > -1e-6;
  return plateau ? Polychoric{bound, people, filled} : Polychoric{rho, precision, filled};
}

bool both_vary(const std::vector<double>& table, std::size_t columns) {
  const auto used = [](double people) { return people > 0; };
  const std::size_t first = std::find_if(table.begin(), table.end(), used) - table.begin();
  bool other_row = false;
  bool other_column = false;
  for (std::size_t cell = first; cell < table.size() && !(other_row && other_column); ++cell) {
    other_row |= used(table[cell]) && cell / columns != first / columns;
    other_column |= used(table[cell]) && cell % columns != first % columns;
  }
  return other_row && other_column;
}

}  // namespace

std::optional<Polychoric> polychoric(std::vector<double> table, const Thresholds& rows,
                                     const Thresholds& columns) {
  if (!both_vary(table, columns.at.size() + 1)) return std::nullopt;
  const auto empty = table.size() == 4 ? std::count(table.begin(), table.end(), 0.0) : 0;
  const double people = std::accumulate(table.begin(), table.end(), 0.0);
  if (empty == 2) return Polychoric{table[0] > 0 ? 1.0 : -1.0, people, false};
  if (empty == 1) {
    // One empty cell would send the estimate to 1 or -1. Move half a person, keeping the margins.
    // With weights, a cell that gives may hold less than one person.
    const double half = table[0] == 0 || table[3] == 0 ? std::min({1.0, table[1], table[2]}) / 2
                                                       : -std::min({1.0, table[0], table[3]}) / 2;
    table = {table[0] + half, table[1] - half, table[2] - half, table[3] + half};
  }
  return estimate(TableLikelihood(table, rows, columns), people, empty == 1);
}

}  // namespace difkit::dimension
