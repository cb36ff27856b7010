#pragma once

#include <vector>

#include "irt/product.h"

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
        probabilities_(grid.nodes.size(), design.answers) {}

  // Moves to a pattern, and scales its posterior so that it sums to `total`.
  DIFKIT_KERNEL Posterior load(Index pattern, double total) {
    place(pattern);
    chances_.start(density_.weights());
    for (Index j = 0; j < design_.item_count(); ++j) {
      if (answered(j)) chances_.times(likelihood(j));
    }
    const Posterior posterior = chances_.finish(total);
    window_ = posterior.window;
    return posterior;
  }

  const Vector& column() const { return column_; }  // On the reference's scale.
  const Vector& chances() const { return chances_.values(); }
  bool answered(Index item) const { return answers_[item] < design_.items[item].categories(); }

  Answer answer(Index j) const {
    const Item& item = design_.items[j];
    return {answers_[j], &own_[item.slope_row()], &probabilities_(0, item.answers.first),
            grid_.nodes.size(), window_};
  }

 private:
  void place(Index pattern) {
    sample_.read_answers(pattern, answers_);
    sum_columns(columns_, sample_.covariates.col(pattern), column_);
    own_ = column_;
    to_own_scale(design_, own_.data());
  }

  DIFKIT_KERNEL const double* likelihood(Index j) {
    const Item& item = design_.items[j];
    item.model->probabilities(&own_[item.slope_row()],
                              {grid_.nodes.data(), grid_.nodes.size(), true},
                              &probabilities_(0, item.answers.first));
    return &probabilities_(0, item.answers[answers_[j]]);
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
  Product chances_;
  Window window_{};
};

}  // namespace difkit
