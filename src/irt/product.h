#pragma once

#include <array>
#include <cmath>

#include "irt/posterior.h"

namespace difkit {

// Weights on some nodes, times any number of chances at each.
class Product {
 public:
  // The weights and each factor must last until finish().
  void start(const Vector& weights) {
    values_.resize(weights.size());
    so_far_ = weights.data();
    waiting_ = 0;
    log_scale_ = 0;
  }

  DIFKIT_KERNEL void times(const double* factor) {
    if (waiting_ == kFactorsPerScaling) scale_to(multiply(), 1);
    factors_[waiting_++] = factor;
  }

  // Scales the values so that they sum to `total`.
  DIFKIT_KERNEL Posterior finish(double total) {
    scale_to(multiply(), total);
    return {narrow(values_.data(), {0, values_.size()}, total * std::exp(-kNegligible)),
            log_scale_};
  }

  const Vector& values() const { return values_; }

 private:
  // Between two scalings a product stays above the floor wherever it matters, and the floor spares
  // the tails the slow arithmetic of denormal numbers.
  static constexpr std::size_t kFactorsPerScaling = 16;
  static constexpr double kFloor = 1e-170;

  // Returns the sum.
  DIFKIT_KERNEL double multiply() {
    double* values = values_.data();
    const Index nodes = values_.size();
    Pack sums = Pack::all(0);
    for (Index q = 0; q < nodes; q += 2 * kLanes) {
      Pack left = Pack::load(so_far_ + q);
      Pack right = Pack::load(so_far_ + q + kLanes);
      for (std::size_t k = 0; k < waiting_; ++k) {
        left = max(left * Pack::load(factors_[k] + q), Pack::all(kFloor));
        right = max(right * Pack::load(factors_[k] + q + kLanes), Pack::all(kFloor));
      }
      left.store(values + q);
      right.store(values + q + kLanes);
      sums = sums + (left + right);
    }
    so_far_ = values;
    waiting_ = 0;
    return sums.sum();
  }

  DIFKIT_KERNEL void scale_to(double sum, double total) {
    double* values = values_.data();
    const Index nodes = values_.size();
    const double scale = total / sum;
    for (Index q = 0; q < nodes; q += kLanes) (Pack::load(values + q) * scale).store(values + q);
    log_scale_ += std::log(sum);
  }

  Vector values_;
  const double* so_far_ = nullptr;
  std::array<const double*, kFactorsPerScaling> factors_{};
  std::size_t waiting_ = 0;
  double log_scale_ = 0;
};

}  // namespace difkit
