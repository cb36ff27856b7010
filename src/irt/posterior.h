#pragma once

#include <cmath>
#include <vector>

#include "irt/density.h"
#include "irt/item_table.h"
#include "irt/sample.h"

namespace difkit {

// All that a pass over one group's patterns looks up, at one value of its own parameters.
struct Tables {
  Tables(const Design& design, const Sample& sample, const Grid& grid, const Vector& parameters);

  std::vector<ItemTable> items;
  Density density;
  Vector log_baseline;  // Per node: the log of the weight times the baseline pattern's probability.
  Matrix log_ratio;     // Nodes by cells: what a departure adds to that.
};

struct Posterior {
  Window window;  // Outside it the posterior is negligible, and is not written.
  double log_likelihood;
};

// Writes the log of a pattern's joint probability with each node, and returns the largest.
DIFKIT_KERNEL double log_joint(const Tables& tables, const Sample& sample, Index pattern,
                               double* out) {
  const Index nodes = tables.log_baseline.size();
  const double* baseline = tables.log_baseline.data();
  const double* ratios = tables.log_ratio.data();
  const std::uint16_t* first = sample.begin(pattern);
  const std::uint16_t* last = sample.end(pattern);
  Pack top = Pack::all(-HUGE_VAL);
  for (Index q = 0; q < nodes; q += 2 * kLanes) {
    Pack left = Pack::load(baseline + q);
    Pack right = Pack::load(baseline + q + kLanes);
    for (const std::uint16_t* cell = first; cell != last; ++cell) {
      const double* ratio = ratios + *cell * nodes + q;
      left = left + Pack::load(ratio);
      right = right + Pack::load(ratio + kLanes);
    }
    left.store(out + q);
    right.store(out + q + kLanes);
    top = max(top, max(left, right));
  }
  return top.largest();
}

// On the log scale, 7e-13 of the peak.
constexpr double kNegligible = 28;

// Writes a pattern's posterior over the nodes, scaled so that it sums to `total`.
DIFKIT_KERNEL Posterior posterior(const Tables& tables, const Sample& sample, Index pattern,
                                  double total, double* out) {
  const double top = log_joint(tables, sample, pattern, out);
  const Window window = narrow(out, {0, tables.log_baseline.size()}, top - kNegligible);
  Pack sums = Pack::all(0);
  for (Index q = window.begin; q < window.end; q += kLanes) {
    const Pack joint = exp(Pack::load(out + q) + -top);
    joint.store(out + q);
    sums = sums + joint;
  }
  const double sum = sums.sum();
  const double scale = total / sum;
  for (Index q = window.begin; q < window.end; q += kLanes) {
    (Pack::load(out + q) * scale).store(out + q);
  }
  return {window, top + std::log(sum)};
}

}  // namespace difkit
