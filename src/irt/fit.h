#pragma once

#include <functional>
#include <vector>

#include "irt/model.h"

namespace difkit {

struct Fit {
  Vector estimate;          // The free parameters.
  Matrix covariance;        // The sandwich, under sampling weights. Only a stand-in if `singular`.
  Matrix naive_covariance;  // The inverse information, under sampling weights.
  Calibration calibration;
  Calibration start;  // Each group on its own scale.
  double log_likelihood = 0;
  double penalty = 0;
  int iterations = 0;
  bool converged = false;
  bool singular = false;
};

// Fits the model, and leaves in the study the grids that its estimates need. `near` is a
// place to start, if one is known.
Fit fit_model(Study& study, const Sharing& sharing, const NewtonSettings& settings,
              Executor& executor, const Calibration& near = {});

// Adds a log-prior on the free parameters, and its derivatives, to an evaluation.
using Prior = std::function<void(const Vector&, Evaluation&)>;

// The search alone, from a given start, for the peak of the likelihood times a prior.
Optimum find_mode(Study& study, const Sharing& sharing, const Vector& start, const Prior& prior,
                  const NewtonSettings& settings, Executor& executor);

}  // namespace difkit
