#include "irt/item_model.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace difkit {

double Margin::attenuation() const {
  double ordinates = 0;
  for (Index k = 1; k < shares.size(); ++k) {
    const double log_odds = std::log(shares.tail(shares.size() - k).sum() / shares.head(k).sum());
    ordinates += 0.399 * std::exp(-std::pow(log_odds / kLogitPerProbit, 2) / 2);
  }
  return ordinates / sd;
}

void ItemModel::rescale(double mean, double sd, double* parameters) const {
  for (Index k = 1; k < categories_; ++k) parameters[k] += steps(k) * mean * parameters[0];
  parameters[0] *= sd;
}

bool ItemModel::in_order(const double* parameters) const {
  const double* end = parameters + categories_;
  const auto crowded = [](double upper, double lower) { return upper - lower < 1e-12; };
  return sums_thresholds_ || std::adjacent_find(parameters + 1, end, crowded) == end;
}

void ItemModel::put_in_order(double* parameters) const {
  if (!in_order(parameters)) std::sort(parameters + 1, parameters + categories_, std::greater<>());
}

// Difficulty k is -d[k] / a, or (d[k - 1] - d[k]) / a where intercepts are sums.
Vector ItemModel::located(const double* parameters) const {
  constexpr double kFlattest = 1e-3;  // A flat item has no difficulty.
  const double slope = std::copysign(std::max(std::abs(parameters[0]), kFlattest), parameters[0]);
  Vector value = Vector::Constant(size_, slope);
  for (Index k = 1; k < categories_; ++k) {
    value[k] = ((sums_thresholds_ && k > 1 ? parameters[k - 1] : 0) - parameters[k]) / slope;
  }
  for (Index k = categories_; k < size_; ++k) value[k] = 1 / (1 + std::exp(-parameters[k]));
  return value;
}

Matrix ItemModel::located_jacobian(const double* parameters) const {
  const Vector value = located(parameters);
  Matrix jacobian = Matrix::Identity(size_, size_);
  for (Index k = 1; k < categories_; ++k) {
    jacobian(k, 0) = -value[k] / value[0];
    jacobian(k, k) = -1 / value[0];
    if (sums_thresholds_ && k > 1) jacobian(k, k - 1) = 1 / value[0];
  }
  for (Index k = categories_; k < size_; ++k) jacobian(k, k) = value[k] * (1 - value[k]);
  return jacobian;
}

}  // namespace difkit
