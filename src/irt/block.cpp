#include "irt/block.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "irt/answer_terms.h"

namespace difkit {

Block::Block(const Layout& layout, std::vector<Index> items, const Vector& theta,
             const SpecificGrid& grid, bool scored)
    : layout_(layout),
      items_(std::move(items)),
      grid_(grid),
      theta_{theta.data(), theta.size(), true},
      levels_(theta.size()),
      scored_(scored),
      node_theta_(theta.replicate(grid.size(), 1)),
      node_factor_(Vector::NullaryExpr(node_theta_.size(),
                                       [&](Index n) { return grid.nodes[n / levels_]; })),
      node_weights_(Vector::NullaryExpr(node_theta_.size(),
                                        [&](Index n) { return grid.weights[n / levels_]; })),
      tables_(items_.size()),
      people_(node_theta_.size()),
      scratch_(node_theta_.size()) {
  for (Index m = 0; m < static_cast<Index>(items_.size()); ++m) {
    const Item& item = layout.items[items_[m]];
    first_cell_.push_back(static_cast<Index>(cells_.size()));
    for (Index k = 0; k < item.categories(); ++k) {
      const Span support = item.model->support(k);
      std::vector<Index> rows{item.slope_row()};
      for (Index u = 0; u < support.size; ++u) rows.push_back(item.rows[support[u]]);
      if (item.in_subscale()) rows.push_back(item.specific_row());
      cells_.push_back({m, k, false, rows, {}, {}});
    }
  }
}

void Block::load(const Vector& own) {
  for (std::size_t m = 0; m < items_.size(); ++m) {
    tables_[m].evaluate(layout_.items[items_[m]], own, theta_, grid_);
  }
  for (Cell& cell : cells_) cell.given = false;
  tree_.assign(1, 0);
  patterns_.clear();
  for (auto* indices : {&given_, &rows_}) indices->clear();
  for (auto* values : {&likelihoods_, &counts_, &scores_}) values->clear();
}

Index Block::find(const std::vector<Index>& answers) {
  Index entry = 0;
  for (const Index j : items_) {
    if (tree_[entry] == 0) {
      tree_[entry] = static_cast<Index>(tree_.size());
      tree_.resize(tree_.size() + layout_.items[j].categories() + 1);
    }
    entry = tree_[entry] + answers[j];
  }
  if (tree_[entry] == 0) {
    add_pattern(answers);
    tree_[entry] = static_cast<Index>(patterns_.size());
  }
  return tree_[entry] - 1;
}

void Block::add_pattern(const std::vector<Index>& answers) {
  Pattern pattern{{static_cast<Index>(given_.size()), 0}, {static_cast<Index>(rows_.size()), 0}, 0};
  for (std::size_t m = 0; m < items_.size(); ++m) {
    if (answers[items_[m]] == layout_.items[items_[m]].categories()) continue;
    Cell& cell = cells_[given_.emplace_back(first_cell_[m] + answers[items_[m]])];
    if (!cell.given) prepare(cell);
    ++pattern.cells.size;
    if (scored_) rows_.insert(rows_.end(), cell.rows.begin(), cell.rows.end());
  }
  pattern.places.size = static_cast<Index>(rows_.size()) - pattern.places.first;
  counts_.resize(counts_.size() + levels_);
  likelihoods_.resize(counts_.size());
  scores_.resize(rows_.size() * levels_);
  double* likelihood = &likelihoods_[likelihoods_.size() - levels_];
  vectorised([&] {
    pattern.log_scale = integrate(pattern);
    for (Index n = 0; n < node_theta_.size(); n += levels_) {
      add(likelihood, &joint_.values()[n], {0, levels_});
    }
    add_scores(pattern, likelihood);
  });
  patterns_.push_back(pattern);
}

void Block::prepare(Cell& cell) {
  const Item& item = item_of(cell);
  const Answer answer = tables_[cell.member].answer(cell.category);
  const Span support = item.model->support(cell.category);
  cell.given = true;
  cell.counts.setZero(node_theta_.size());
  cell.scores.resize(node_theta_.size(), support.size + 2);
  vectorised([&] {
    write_scores<2>(*item.model, answer, support, {node_theta_.data(), node_factor_.data()},
                    cell.scores.data());
  });
}

// Leaves the pattern's joint chance with each node, as a share of the sum whose log it returns.
DIFKIT_KERNEL double Block::integrate(const Pattern& pattern) {
  joint_.start(node_weights_);
  for (Index i = 0; i < pattern.cells.size; ++i) {
    const Cell& cell = cells_[given_[pattern.cells[i]]];
    joint_.times(&tables_[cell.member].probability()(0, cell.category));
  }
  return joint_.finish(1).log_likelihood;
}

DIFKIT_KERNEL void Block::add_scores(const Pattern& pattern, const double* likelihood) {
  if (pattern.places.size == 0) return;
  const double* joint = joint_.values().data();
  double* out = &scores_[pattern.places.first * levels_];
  for (Index i = 0; i < pattern.cells.size; ++i) {
    const Cell& cell = cells_[given_[pattern.cells[i]]];
    for (Index u = 0; u < static_cast<Index>(cell.rows.size()); ++u, out += levels_) {
      const double* score = &cell.scores(0, u);
      for (Index q = 0; q < levels_; q += kLanes) {
        Pack sum = Pack::all(0);
        for (Index n = q; n < node_theta_.size(); n += levels_) {
          sum = sum + Pack::load(joint + n) * Pack::load(score + n);
        }
        (sum * (1.0 / Pack::load(likelihood + q))).store(out + q);
      }
    }
  }
}

// Shares a pattern's people among the factor's nodes, and adds them to its cells. They are left in
// `people_`, for the trait levels that it returns alone.
DIFKIT_KERNEL Window Block::spread_counts(Index pattern) {
  const double* by_level = counts(pattern);
  const Window window = narrow(by_level, {0, levels_}, std::numeric_limits<double>::min());
  if (patterns_.size() > 1) integrate(patterns_[pattern]);
  double* per_chance = scratch_.data();
  for (Index q = window.begin; q < window.end; q += kLanes) {
    (Pack::load(by_level + q) * (1.0 / Pack::load(likelihood(pattern) + q))).store(per_chance + q);
  }
  const double* joint = joint_.values().data();
  const Index width = window.end - window.begin;
  const Span cells = patterns_[pattern].cells;
  double* people = people_.data();
  for (Index n = window.begin; n < node_theta_.size(); n += levels_, people += width) {
    for (Index q = 0; q < width; q += kLanes) {
      (Pack::load(joint + n + q) * Pack::load(per_chance + window.begin + q)).store(people + q);
    }
    for (Index i = 0; i < cells.size; ++i)
      add(&cells_[given_[cells[i]]].counts[n], people, {0, width});
  }
  return window;
}

DIFKIT_KERNEL void Block::subtract_covariance(const Pattern& pattern, Window window,
                                              Matrix& information) {
  const Window used{0, (window.end - window.begin) * grid_.size()};
  if (centred_.cols() < pattern.places.size) centred_.resize(people_.size(), pattern.places.size);
  for (Index i = 0, place = 0; i < pattern.cells.size; ++i) {
    const Cell& cell = cells_[given_[pattern.cells[i]]];
    for (Index u = 0; u < static_cast<Index>(cell.rows.size()); ++u, ++place) {
      const double* mean = scores(pattern.places[place]);
      double* out = &centred_(0, place);
      for (Index n = 0; n < people_.size(); n += levels_) {
        const double* score = &cell.scores(n, u);
        for (Index q = window.begin; q < window.end; q += kLanes, out += kLanes) {
          (Pack::load(score + q) - Pack::load(mean + q)).store(out);
        }
      }
    }
  }
  subtract_products(centred_.data(), centred_.rows(), &rows_[pattern.places.first],
                    pattern.places.size, people_.data(), used, scratch_.data(), information);
}

DIFKIT_KERNEL void Block::add_cell(const Cell& cell, Vector& gradient, Matrix& information) {
  const auto places = static_cast<Index>(cell.rows.size());
  for (Index u = 0; u < places; ++u) {
    gradient[cell.rows[u]] += dot(&cell.scores(0, u), cell.counts.data(), {0, cell.counts.size()});
  }
  if (!scored_) return;
  const ItemModel& model = *item_of(cell).model;
  const auto add_entry = [&](Index u, Index v, double x) {
    if (u < places && v <= u) information(cell.rows[u], cell.rows[v]) += x;
  };
  add_curvature<2>(model, tables_[cell.member].answer(cell.category), model.support(cell.category),
                   {node_theta_.data(), node_factor_.data()}, cell.counts.data(), scratch_.data(),
                   add_entry);
}

void Block::add_terms(Vector& gradient, Matrix& information) {
  vectorised([&] {
    for (Index p = 0; p < static_cast<Index>(patterns_.size()); ++p) {
      const Window window = spread_counts(p);
      if (patterns_[p].places.size > 0 && grid_.size() > 1) {
        subtract_covariance(patterns_[p], window, information);
      }
    }
    for (const Cell& cell : cells_) {
      if (cell.given) add_cell(cell, gradient, information);
    }
  });
}

}  // namespace difkit
