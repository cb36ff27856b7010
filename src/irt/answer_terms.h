#pragma once

#include "irt/item_model.h"

// An answer's derivatives by the slope and the parameters of its support, which take the places 0,
// 1, and so on. Those by the slope follow from the others', whatever the family.

namespace difkit {

// Writes a column of scores for each place, `answer.nodes` apart.
DIFKIT_KERNEL void write_scores(const ItemModel& model, const Answer& answer, Span support,
                                const double* theta, double* out) {
  const Window window = answer.window;
  for (Index u = 0; u < support.size; ++u) {
    double* score = out + (u + 1) * answer.nodes;
    model.score(answer, support[u], score);
    const double steps = model.steps(support[u]);
    for (Index q = window.begin; q < window.end; q += kLanes) {
      const Pack by_slope = Pack::load(score + q) * Pack::load(theta + q) * steps;
      (u == 0 ? by_slope : by_slope + Pack::load(out + q)).store(out + q);
    }
  }
}

// Calls add(place, place, value) with the terms of minus the Hessian, summed over the nodes under
// `weights`. `scratch` has room for the nodes.
template <typename Add>
DIFKIT_KERNEL void add_curvature(const ItemModel& model, const Answer& answer, Span support,
                                 const double* theta, const double* weights, double* scratch,
                                 const Add& add) {
  for (Index u = 0; u < support.size; ++u) {
    for (Index v = 0; v <= u; ++v) {
      model.curvature(answer, support[u], support[v], scratch);
      Pack plain = Pack::all(0), linear = Pack::all(0), square = Pack::all(0);
      for (Index q = answer.window.begin; q < answer.window.end; q += kLanes) {
        const Pack level = Pack::load(theta + q);
        const Pack term = Pack::load(scratch + q) * Pack::load(weights + q);
        plain = plain + term;
        linear = linear + term * level;
        square = square + term * level * level;
      }
      const auto add_ordered = [&](Index first, Index second) {
        const double steps = model.steps(support[second]);
        add(first + 1, second + 1, plain.sum());
        add(first + 1, 0, steps * linear.sum());
        add(0, first + 1, steps * linear.sum());
        add(0, 0, model.steps(support[first]) * steps * square.sum());
      };
      add_ordered(u, v);
      if (u != v) add_ordered(v, u);
    }
  }
}

}  // namespace difkit
