#pragma once

#include "numeric/executor.h"
#include "numeric/matrix.h"

namespace difkit {

// The factor of a symmetric matrix. If the matrix is not safely positive definite, its diagonal is
// inflated until it is (Levenberg-Marquardt), and damped() says so.
class Cholesky {
 public:
  Cholesky() = default;
  // With an executor, a large factorisation can be interrupted.
  explicit Cholesky(const Matrix& x, Executor* executor = nullptr);

  // For a covariance, which is singular if it comes from fewer clusters than it has rows.
  static Cholesky of_covariance(Matrix x, Executor* executor);

  bool damped() const { return damped_; }
  Vector solve(const Vector& b) const;
  Matrix solve_all(const Matrix& b) const;
  Matrix inverse(Executor* executor = nullptr) const;

  // Turns independent standard normals into deviates that have the factored covariance.
  Vector colour(const Vector& normals) const;

  // The matrix that does the reverse.
  Matrix whitener() const;

 private:
  bool factor(const Matrix& x, double damping, Executor* executor);

  Matrix lower_;
  bool damped_ = false;
};

}  // namespace difkit
