#pragma once

#include <cmath>
#include <vector>

#include "irt/posterior.h"

namespace difkit {

// One pattern at a time of a group that has covariates: its parameters, its items' probabilities
// and its posterior. All that the constructor takes must outlive it.
class Respondent {
 public:
  Respondent(const Design& design, const Sample& sample, const Grid& grid, const Density& density,
             const Matrix& columns)
      : design_(design),
        sample_(sample),
        grid_(grid),
        density_(density),
        columns_(columns),
        probabilities_(grid.nodes.size(), design.answers),
        chances_(grid.nodes.size()) {}

  // Moves to a pattern, and scales its posterior so that it sums to `total`.
  DIFKIT_KERNEL Posterior load(Index pattern, double total) {
    place(pattern);
    chances_ = density_.weights();
    double log_scale = 0;
    Index factors = 0;
    for (Index j = 0; j < design_.item_count(); ++j) {
      if (!answered(j)) continue;
      multiply(j);
      if (++factors % kFactorsPerScaling == 0) log_scale += std::log(scale_to(1));
    }
    log_scale += std::log(scale_to(total));
    window_ = narrow(chances_.data(), {0, chances_.size()}, total * std::exp(-kNegligible));
    return {window_, log_scale};
  }

  const Vector& column() const { return column_; }  // On the reference's scale.
  const Vector& chances() const { return chances_; }
  bool answered(Index item) const { return answers_[item] < design_.items[item].categories(); }

  Answer answer(Index j) const {
    const Item& item = design_.items[j];
    return {answers_[j], &own_[item.slope_row()], &probabilities_(0, item.answers.first),
            chances_.size(), window_};
  }

 private:
  // Between two scalings a product stays above the floor wherever it matters, and the floor spares
  // the tails the slow arithmetic of denormal numbers.
  static constexpr Index kFactorsPerScaling = 16;
  static constexpr double kFloor = 1e-170;

  void place(Index pattern) {
    sample_.read_answers(pattern, answers_);
    column_ = columns_.col(0);
    for (Index c = 0; c < design_.covariates; ++c) {
      column_ += sample_.covariates(c, pattern) * columns_.col(c + 1);
    }
    own_ = column_;
    to_own_scale(design_, own_.data());
  }

  DIFKIT_KERNEL void multiply(Index j) {
    const Item& item = design_.items[j];
    const Index nodes = chances_.size();
    item.model->probabilities(&own_[item.slope_row()], {grid_.nodes.data(), nodes, true},
                              &probabilities_(0, item.answers.first));
    const double* given = &probabilities_(0, item.answers[answers_[j]]);
    double* chances = chances_.data();
    for (Index q = 0; q < nodes; q += kLanes) {
      max(Pack::load(chances + q) * Pack::load(given + q), Pack::all(kFloor)).store(chances + q);
    }
  }

  // Returns the sum that the chances had.
  DIFKIT_KERNEL double scale_to(double total) {
    double* chances = chances_.data();
    const Index nodes = chances_.size();
    Pack sums = Pack::all(0);
    for (Index q = 0; q < nodes; q += kLanes) sums = sums + Pack::load(chances + q);
    const double scale = total / sums.sum();
    for (Index q = 0; q < nodes; q += kLanes) (Pack::load(chances + q) * scale).store(chances + q);
    return sums.sum();
  }

  const Design& design_;
  const Sample& sample_;
  const Grid& grid_;
  const Density& density_;
  const Matrix& columns_;

  std::vector<Index> answers_;
  Vector column_;
  Vector own_;
  Matrix probabilities_;  // Nodes by the items' categories.
  Vector chances_;
  Window window_{};
};

}  // namespace difkit
