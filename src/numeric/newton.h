#pragma once

#include <functional>
#include <optional>

#include "numeric/cholesky.h"

namespace difkit {

enum class Derivatives { kGradient, kInformation };

struct Evaluation {
  double value = 0;  // -infinity outside the domain.
  Vector gradient;
  Matrix information;  // Minus the Hessian, if it was asked for.
};

using Objective = std::function<Evaluation(const Vector&, Derivatives)>;

struct NewtonSettings {
  double tolerance;  // Stop when the next step promises to gain less than this.
  int max_iterations;
  bool confirm;  // Accept convergence only on the exact information at that point.
  int steps_per_information = 10;
};

struct Optimum {
  Vector estimate;
  double value = 0;
  Cholesky information;  // The last one that was computed.
  int iterations = 0;
  bool converged = false;
};

// Newton's method, with quasi-Newton (L-BFGS) steps between two computations of the information.
// `information`, if given, is an approximation to start with.
Optimum maximise(const Objective& objective, const Vector& start,
                 std::optional<Cholesky> information, const NewtonSettings& settings,
                 Executor& executor);

}  // namespace difkit
