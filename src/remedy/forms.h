#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "remedy/chances.h"

// The search for short forms. Of the forms of one length that are nearly as reliable as any, it
// takes the one with the least form_cost() of its referral gaps, over draws and groups.

namespace difkit {

struct FormRules {
  static constexpr Index kNoSubscale = -1;

  std::vector<Index> kept;      // In every form.
  std::vector<Index> free;      // The items to choose among.
  std::vector<Index> subscale;  // Of each item. A form has an item from every one.
  Index subscales = 0;
  std::vector<Index> sizes;  // Ascending. Each has a form that obeys the above.
  double loss = 0;           // In reliability, against the most reliable form of the same size.
};

struct FormProblem {
  const Design& design;
  const Scoring& scoring;
  GroupDraws reference;  // Against itself, with the estimates as its one draw.
  std::vector<GroupDraws> groups;
  FormRules rules;
  double least;  // The whole test divides those who reach this many points from the rest,
  double share;  // and this share of the reference does.
};

struct Form {
  ItemSet items;
  double mean_square = 0;
};

// What the search minimises. Giving up 0.05 of reliability must take a tenth off the gap's root
// mean square. Forms of anchors alone have no gap at all, and of those the most reliable is best.
inline double form_cost(double mean_square, double reliability) {
  return (std::max(mean_square, 0.0) + 1e-14) * std::exp(-4 * reliability);
}

// The reliability of any items' total is signal / (signal + noise), where each part is a sum.
struct Reliability {
  explicit Reliability(const Chances& chances);

  static double of(double signal, double noise) { return signal / (signal + noise + 1e-300); }

  Matrix signal;  // The covariances of the items' expected points.
  Vector noise;   // Their mean variances at a level.
};

// Each returns a form for each size. The first tries all forms, and so suits few free items. The
// second exchanges items while that helps, and takes the gap to be linear in their differences.
std::vector<Form> search_all_forms(const FormProblem& problem, Executor& executor);
std::vector<Form> search_by_exchange(const FormProblem& problem, Executor& executor);

}  // namespace difkit
