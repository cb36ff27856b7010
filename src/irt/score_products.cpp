#include "irt/score_products.h"

#include <cmath>
#include <numeric>

namespace difkit {
namespace {

DIFKIT_KERNEL void baseline_score(const ScoreTables& scores, const double* posterior, Window window,
                                  double* out) {
  const Index rows = scores.baseline_by_node.rows();
  const double* table = scores.baseline_by_node.data();
  for (Index r = 0; r < rows; r += kLanes) {
    Pack even = Pack::all(0);
    Pack odd = Pack::all(0);
    for (Index q = window.begin; q < window.end; q += 2) {
      even = even + Pack::load(table + q * rows + r) * posterior[q];
      odd = odd + Pack::load(table + (q + 1) * rows + r) * posterior[q + 1];
    }
    (even + odd).store(out + r);
  }
}

DIFKIT_KERNEL void add_change(const ScoreTables::Change& change, const double* posterior,
                              Window window, double* out) {
  for (Index u = 0; u < change.scores.cols(); ++u) {
    out[change.rows[u]] += dot(&change.scores(0, u), posterior, window);
  }
}

// A pattern of the block that has a given cell, and where the cell stands among its departures.
struct Holder {
  std::uint16_t pattern;
  std::uint16_t place;
};

std::vector<std::vector<Holder>> holders_by_cell(const Sample& sample,
                                                 const PosteriorBlock& block) {
  std::vector<std::vector<Holder>> holders(sample.cells.size());
  for (Index p = 0; p < block.values.cols(); ++p) {
    const std::uint16_t* first = sample.begin(block.first + p);
    for (const std::uint16_t* cell = first; cell != sample.end(block.first + p); ++cell) {
      holders[*cell].push_back(
          {static_cast<std::uint16_t>(p), static_cast<std::uint16_t>(cell - first)});
    }
  }
  return holders;
}

// Nodes by cells: the expected counts of the holders who also have that same cell or a later one.
DIFKIT_KERNEL void count_pairs(const Sample& sample, const PosteriorBlock& block,
                               const std::vector<Holder>& holders, double* pairs) {
  const Index nodes = block.values.rows();
  for (const Holder& holder : holders) {
    const double* posterior = &block.values(0, holder.pattern);
    const Window window = block.windows[holder.pattern];
    const std::uint16_t* last = sample.end(block.first + holder.pattern);
    const std::uint16_t* cell = sample.begin(block.first + holder.pattern) + holder.place;
    for (; cell != last; ++cell) add(pairs + *cell * nodes, posterior, window);
  }
}

// Adds, to nodes by parameters, each cell's changes times its counts, from cell `first` on.
DIFKIT_KERNEL void sum_changes(const ScoreTables& scores, const Matrix& counts, Index first,
                               Matrix& sums) {
  const Window all{0, counts.rows()};
  for (Index c = first; c < counts.cols(); ++c) {
    const ScoreTables::Change& change = scores.changes[c];
    for (Index u = 0; u < change.scores.cols(); ++u) {
      add_product(&sums(0, change.rows[u]), &change.scores(0, u), &counts(0, c), all);
    }
  }
}

}  // namespace

ScoreTables::ScoreTables(const Design& design, const Sample& sample, const Tables& tables)
    : baseline(tables.log_baseline.size(), design.own_rows.size) {
  const auto score = [&](Index j, Index category) -> Matrix {
    const Item& item = design.items[j];
    if (category == item.categories()) return Matrix::Zero(baseline.rows(), item.rows.size);
    return tables.items[j].score(category);
  };
  for (Index j = 0; j < design.item_count(); ++j) {
    design.items[j].rows.columns_of(baseline) = score(j, sample.baseline[j]);
  }
  design.shape_rows.columns_of(baseline) = tables.density.score();
  baseline_by_node.setZero(round_up(baseline.cols(), kLanes), baseline.rows());
  baseline_by_node.topRows(baseline.cols()) = baseline.transpose();
  for (const Cell& cell : sample.cells) {
    const Span rows = design.items[cell.item].rows;
    changes.push_back({rows, score(cell.item, cell.category) - rows.columns_of(baseline)});
  }
}

Matrix pattern_scores(const ScoreTables& scores, const Sample& sample,
                      const PosteriorBlock& block) {
  Matrix result(scores.baseline_by_node.rows(), block.values.cols());
  vectorised([&] {
    for (Index p = 0; p < result.cols(); ++p) {
      const Index pattern = block.first + p;
      const double* posterior = &block.values(0, p);
      double* score = &result(0, p);
      baseline_score(scores, posterior, block.windows[p], score);
      for (const std::uint16_t* c = sample.begin(pattern); c != sample.end(pattern); ++c) {
        add_change(scores.changes[*c], posterior, block.windows[p], score);
      }
      const double scale = 1 / std::sqrt(sample.weight[pattern]);
      for (Index r = 0; r < result.rows(); r += kLanes) {
        (Pack::load(score + r) * scale).store(score + r);
      }
    }
  });
  return result;
}

// One cell at a time, so that its table of pairs stays in the cache.
Matrix change_products(const ScoreTables& scores, const Sample& sample, const PosteriorBlock& block,
                       Executor& executor) {
  const Index nodes = block.values.rows();
  const Index size = scores.baseline.cols();
  const auto holders = holders_by_cell(sample, block);
  Matrix half = Matrix::Zero(size, size);
  Matrix pairs(nodes, sample.cell_count());
  Matrix partners(nodes, size);
  for (Index c = 0; c < sample.cell_count(); ++c) {
    if (holders[c].empty()) continue;
    executor.checkpoint();
    const ScoreTables::Change& change = scores.changes[c];
    pairs.rightCols(pairs.cols() - c).setZero();
    partners.rightCols(size - change.rows.first).setZero();
    vectorised([&] { count_pairs(sample, block, holders[c], pairs.data()); });
    pairs.col(c) /= 2;  // Adding the transpose counts a cell's pair with itself twice.
    vectorised([&] {
      sum_changes(scores, pairs, c, partners);
      for (Index v = change.rows.first; v < size; ++v) {
        add_change(change, &partners(0, v), {0, nodes}, &half(0, v));
      }
    });
  }
  return half + half.transpose();
}

Matrix baseline_products(const ScoreTables& scores, const Vector& node_counts,
                         const Matrix& cell_counts) {
  Matrix partners = (node_counts / 2).asDiagonal() * scores.baseline;
  vectorised([&] { sum_changes(scores, cell_counts, 0, partners); });
  const Matrix half = inner(scores.baseline, partners);
  return half + half.transpose();
}

}  // namespace difkit
