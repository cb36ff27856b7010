#pragma once

#include <utility>
#include <vector>

#include "link/contrast.h"

// Each of these adds a log-prior on the free parameters of an expansion, and its derivatives, to an
// evaluation.

namespace difkit {

// Holds each item's two sides together. It is normal near 0 and exponential further out
// (pseudo-Huber), so a small sample is pooled, while a gross difference is held with no more
// force than a few people have. The differences are taken under the link that suits them best: a
// fixed one would distort the groups' densities, which the answers determine only weakly.
class Ties {
 public:
  // The contrasts must outlive the ties.
  explicit Ties(const std::vector<Contrast>& contrasts);

  void operator()(const Vector& free, Evaluation& at) const;

 private:
  // By the contrast's difference.
  Evaluation of_contrast(std::size_t i, const Vector& free, const Vector& correction) const;
  Evaluation of_correction(const Vector& free, const Vector& correction) const;

  const std::vector<Contrast>& contrasts_;
  std::vector<Matrix> precisions_;
  std::vector<Matrix> predictors_;
};

// Keeps the stretch that a column's slopes have in common at 0, with some twenty times the
// precision that the answers of `people` have.
void hold_stretch(const std::vector<Contrast>& contrasts, double people, const Vector& free,
                  Evaluation& at);

// The two intercepts around a graded answer that only other groups gave would meet, at the edge
// of the domain. Half a person's worth of evidence keeps them apart, and says nothing of where.
class Spacers {
 public:
  Spacers(const Design& observed, const ParameterMap& map);

  void operator()(const Vector& free, Evaluation& at) const;

 private:
  std::vector<std::pair<Index, Index>> pairs_;
};

}  // namespace difkit
