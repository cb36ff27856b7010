#pragma once

#include <vector>

#include "link/evidence.h"

namespace difkit {

// Everything else, given the items' true differences: the reference's items, the shapes of the
// densities, and the links. That is the model in which all items are anchors, each with a known
// offset, so its covariance is the same in every draw. It uses the whole information, and so holds
// the sampling error of the groups' means and SDs, which the chain leaves out.
class Completion {
 public:
  // The items take their random numbers in `order`. The expansion must outlive the completion.
  Completion(const Expansion& expansion, const std::vector<Index>& order, Executor& executor);

  bool singular() const { return singular_; }

  // The focal groups are still on their working scales.
  struct Parameters {
    Calibration calibration;
    std::vector<Correction> corrections;  // Per group.
  };

  // The differences are contrast after contrast, column after column.
  Parameters expected(const Vector& differences) const;
  Parameters draw(const Vector& differences, double scale, RandomStream& random) const;

 private:
  void number_unknowns(const std::vector<Index>& order);
  void add_link_predictors();
  Matrix reduce(const MatrixView& by_free) const;
  Parameters assemble(const Vector& differences, const Vector& noise) const;

  static constexpr Index kNone = -1;

  const Expansion& expansion_;

  // A free parameter is its unknown, if it has one, plus the groups' corrections times its
  // predictors, plus its difference.
  std::vector<Index> unknown_of_;
  Matrix predictors_;
  std::vector<Index> differing_;  // The free parameter of each difference.
  Index size_ = 0;                // Of the unknowns, of which the corrections are the last.

  Vector without_differences_;  // The unknowns' mean if no item differs.
  Matrix per_difference_;       // Unknowns by differences: what each takes from that.
  Cholesky covariance_;
  bool singular_ = false;
};

}  // namespace difkit
