#pragma once

#include <array>

#include "irt/item_model.h"

// An answer's derivatives by the slope, the parameters of its support and any further slopes, which
// take the places 0, 1, and so on. Those by a slope follow from the others', whatever the family.

namespace difkit {

// For each of an item's slopes, its factor's level at each node. The first is the trait.
template <std::size_t Slopes>
using Factors = std::array<const double*, Slopes>;

inline Index place_of_slope(std::size_t slope, Span support) {
  return slope == 0 ? 0 : support.size + static_cast<Index>(slope);
}

// Writes a column of scores for each place, `answer.nodes` apart.
template <std::size_t Slopes>
DIFKIT_KERNEL void write_scores(const ItemModel& model, const Answer& answer, Span support,
                                Factors<Slopes> factors, double* out) {
  const Window window = answer.window;
  for (Index u = 0; u < support.size; ++u) {
    double* score = out + (u + 1) * answer.nodes;
    model.score(answer, support[u], score);
    const double steps = model.steps(support[u]);
    for (std::size_t f = 0; f < Slopes; ++f) {
      double* sum = out + place_of_slope(f, support) * answer.nodes;
      for (Index q = window.begin; q < window.end; q += kLanes) {
        const Pack by_slope = Pack::load(score + q) * Pack::load(factors[f] + q) * steps;
        (u == 0 ? by_slope : by_slope + Pack::load(sum + q)).store(sum + q);
      }
    }
  }
}

// The weighted sums of some values: alone, times each factor, and times each pair of them.
template <std::size_t Slopes>
struct Moments {
  DIFKIT_KERNEL Moments(const double* values, const double* weights, Factors<Slopes> factors,
                        Window window) {
    for (Index q = window.begin; q < window.end; q += kLanes) {
      const Pack term = Pack::load(values + q) * Pack::load(weights + q);
      plain = plain + term;
      for (std::size_t f = 0; f < Slopes; ++f) {
        const Pack times_one = term * Pack::load(factors[f] + q);
        linear[f] = linear[f] + times_one;
        for (std::size_t e = 0; e < Slopes; ++e) {
          square[f][e] = square[f][e] + times_one * Pack::load(factors[e] + q);
        }
      }
    }
  }

  Pack plain{};
  std::array<Pack, Slopes> linear{};
  std::array<std::array<Pack, Slopes>, Slopes> square{};
};

// Calls add(place, place, value) with the terms of minus the Hessian, summed over the nodes under
// `weights`. `scratch` has room for the nodes.
template <std::size_t Slopes, typename Add>
DIFKIT_KERNEL void add_curvature(const ItemModel& model, const Answer& answer, Span support,
                                 Factors<Slopes> factors, const double* weights, double* scratch,
                                 const Add& add) {
  for (Index u = 0; u < support.size; ++u) {
    for (Index v = 0; v <= u; ++v) {
      model.curvature(answer, support[u], support[v], scratch);
      const Moments<Slopes> sums(scratch, weights, factors, answer.window);
      const auto add_ordered = [&](Index first, Index second) {
        const double steps = model.steps(support[second]);
        add(first + 1, second + 1, sums.plain.sum());
        for (std::size_t f = 0; f < Slopes; ++f) {
          const Index slope = place_of_slope(f, support);
          add(first + 1, slope, steps * sums.linear[f].sum());
          add(slope, first + 1, steps * sums.linear[f].sum());
          for (std::size_t e = 0; e < Slopes; ++e) {
            add(slope, place_of_slope(e, support),
                model.steps(support[first]) * steps * sums.square[f][e].sum());
          }
        }
      };
      add_ordered(u, v);
      if (u != v) add_ordered(v, u);
    }
  }
}

// Takes the weighted products of `count` columns of scores, `stride` apart, from the entries of
// their `rows`. Each pair is taken once, on one side of the diagonal. `scratch` has room for the
// window.
DIFKIT_KERNEL void subtract_products(const double* scores, Index stride, const Index* rows,
                                     Index count, const double* weights, Window window,
                                     double* scratch, Matrix& information) {
  constexpr Index kAtOnce = 16;
  std::array<double, kAtOnce> products{};
  for (Index r = 0; r < count; ++r) {
    for (Index q = window.begin; q < window.end; q += kLanes) {
      (Pack::load(scores + r * stride + q) * Pack::load(weights + q)).store(scratch + q);
    }
    double* column = &information(0, rows[r]);
    for (Index first = r; first < count; first += kAtOnce) {
      const Index run = std::min(kAtOnce, count - first);
      dots(scratch, scores + first * stride, stride, run, window, products.data());
      for (Index k = 0; k < run; ++k) column[rows[first + k]] -= products[k];
    }
  }
}

}  // namespace difkit
