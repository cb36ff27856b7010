#include "irt/block.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "irt/answer_terms.h"

namespace difkit {
namespace {

// Products of chances start this high, which leaves room for any test that fits within the limits.
constexpr double kHeadroom = 1e250;
constexpr double kFloor = 1e-300;

}  // namespace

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
      tables_(items_.size()),
      joint_(node_theta_.size()),
      ones_(Vector::Ones(levels_)),
      scratch_(node_theta_.size()),
      weights_(node_theta_.size()) {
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
  for (auto* values : {&likelihoods_, &log_scales_, &counts_, &scores_}) values->clear();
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
  gather(pattern);
  vectorised([&] {
    integrate({0, levels_}, ones_.data(), joint_.data(), likelihood);
    add_scores(pattern, likelihood);
    Pack top = Pack::all(0);
    for (Index q = 0; q < levels_; q += kLanes) top = max(top, Pack::load(likelihood + q));
    pattern.largest = top.largest();
    for (Index q = 0; q < levels_; q += kLanes) {
      max(Pack::load(likelihood + q) * (1 / pattern.largest), Pack::all(kFloor))
          .store(likelihood + q);
    }
  });
  patterns_.push_back(pattern);
  log_scales_.push_back(std::log(pattern.largest) - std::log(kHeadroom));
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

void Block::gather(const Pattern& pattern) {
  chances_.clear();
  for (Index i = 0; i < pattern.cells.size; ++i) {
    const Cell& cell = cells_[given_[pattern.cells[i]]];
    chances_.push_back(&tables_[cell.member].probability()(0, cell.category));
  }
}

// Within a window of trait levels, writes the gathered answers' joint chance with each node, times
// kHeadroom and `by_level`; and their sums over the factor. Two nodes at a time do not wait for
// each other's products.
DIFKIT_KERNEL void Block::integrate(Window window, const double* by_level, double* joint,
                                    double* marginal) const {
  const double* weights = grid_.weights.data();
  const Index last = grid_.size() - 1;
  for (Index q = window.begin; q < window.end; q += kLanes) {
    const Pack scale = Pack::load(by_level + q);
    Pack sum = Pack::all(kFloor);
    for (Index r = 0; r <= last; r += 2) {
      const Index n = r * levels_ + q;
      const Index next = r < last ? n + levels_ : n;
      Pack left = Pack::all(kHeadroom * weights[r]);
      Pack right = Pack::all(r < last ? kHeadroom * weights[r + 1] : 0);
      for (const double* chances : chances_) {
        left = left * Pack::load(chances + n);
        right = right * Pack::load(chances + next);
      }
      (right * scale).store(joint + next);
      (left * scale).store(joint + n);
      sum = sum + (left + right);
    }
    sum.store(marginal + q);
  }
}

DIFKIT_KERNEL void Block::add_scores(const Pattern& pattern, const double* marginal) {
  if (pattern.places.size == 0) return;
  const double* joint = joint_.data();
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
        (sum * (1.0 / Pack::load(marginal + q))).store(out + q);
      }
    }
  }
}

// Shares a pattern's people among the factor's nodes, and adds them to its cells. They are left in
// `joint_`, for the trait levels that it returns alone.
DIFKIT_KERNEL Window Block::spread_counts(Index pattern) {
  const double* people = counts(pattern);
  const Window window = narrow(people, {0, levels_}, kFloor);
  double* per_chance = weights_.data();
  for (Index q = window.begin; q < window.end; q += kLanes) {
    const Pack marginal = Pack::load(likelihood(pattern) + q) * patterns_[pattern].largest + kFloor;
    (Pack::load(people + q) * (1.0 / marginal)).store(per_chance + q);
  }
  gather(patterns_[pattern]);
  integrate(window, per_chance, joint_.data(), scratch_.data());
  const Span cells = patterns_[pattern].cells;
  const Index nodes = joint_.size();
  const Index levels = levels_;
  const double* joint = joint_.data();
  for (Index i = 0; i < cells.size; ++i) {
    double* sums = cells_[given_[cells[i]]].counts.data();
    for (Index q = window.begin; q < window.end; q += kLanes) {
      for (Index n = q; n < nodes; n += levels) Pack::load(joint + n).add_to(sums + n);
    }
  }
  return window;
}

// Most nodes hold almost no one, so the rest are first moved together.
DIFKIT_KERNEL void Block::subtract_covariance(Index which, Window window, Matrix& information) {
  const Pattern& pattern = patterns_[which];
  const double small = kSmallForInformation * dot(counts(which), ones_.data(), window);
  kept_.clear();
  for (Index q = window.begin; q < window.end; q += kLanes) {
    for (Index n = q; n < joint_.size(); n += levels_) {
      const Pack people = Pack::load(&joint_[n]);
      if (people.largest() < small) continue;
      people.store(weights_.data() + kept_.size() * kLanes);
      kept_.emplace_back(n, q);
    }
  }
  const Index size = static_cast<Index>(kept_.size()) * kLanes;
  if (centred_.cols() < pattern.places.size) centred_.resize(joint_.size(), pattern.places.size);
  double* out = centred_.data();
  for (Index i = 0, place = pattern.places.first; i < pattern.cells.size; ++i) {
    const Cell& cell = cells_[given_[pattern.cells[i]]];
    for (Index u = 0; u < static_cast<Index>(cell.rows.size()); ++u) {
      const double* mean = scores(place++);
      const double* score = &cell.scores(0, u);
      for (const auto& [n, q] : kept_) {
        (Pack::load(score + n) - Pack::load(mean + q)).store(out);
        out += kLanes;
      }
    }
  }
  subtract_products(centred_.data(), size, &rows_[pattern.places.first], pattern.places.size,
                    weights_.data(), {0, size}, scratch_.data(), information);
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
        subtract_covariance(p, window, information);
      }
    }
    for (const Cell& cell : cells_) {
      if (cell.given) add_cell(cell, gradient, information);
    }
  });
}

}  // namespace difkit
