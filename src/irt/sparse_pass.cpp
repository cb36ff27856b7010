#include <algorithm>
#include <optional>
#include <utility>

#include "irt/common_scale.h"
#include "irt/pass.h"
#include "irt/score_products.h"

namespace difkit {
namespace {

constexpr Index kSlice = 2048;

struct Sums {
  double log_likelihood = 0;
  Vector node_counts;  // Expected, given the answers.
  Matrix cell_counts;  // Nodes by cells.
  Matrix covariance;   // Of the score, but for baseline_products().
  ScoreSums scores;

  void operator+=(const Sums& other) {
    log_likelihood += other.log_likelihood;
    node_counts += other.node_counts;
    cell_counts += other.cell_counts;
    covariance += other.covariance;
    scores += other.scores;
  }
};

class Pass {
 public:
  Pass(const Sample& sample, const Tables& tables, const std::optional<ScoreTables>& scores,
       Executor& executor)
      : sample_(sample), tables_(tables), scores_(scores), executor_(executor) {}

  Sums run() const {
    const Index parameters = scores_ ? scores_->baseline.cols() : 0;
    const Index doubles = tables_.log_ratio.size() +
                          parameters * (2 * parameters + (sample_.clusters.empty() ? 0 : kSlice));
    return sum_over_slices(sample_.size(), kSlice, doubles, executor_,
                           [&](Span slice) { return sum_slice(slice); });
  }

 private:
  Sums sum_slice(Span slice) const {
    const Index nodes = tables_.log_baseline.size();
    const Index kept = scores_ ? slice.size : 1;  // The gradient needs no posterior twice.
    PosteriorBlock block{slice.first, Matrix(nodes, kept), std::vector<Window>(kept)};
    Sums sums{0, Vector::Zero(nodes), Matrix::Zero(nodes, sample_.cell_count()), {}, {}};
    vectorised([&] {
      for (Index p = 0; p < slice.size; ++p) {
        const Index column = std::min(p, kept - 1);
        block.windows[column] = add_pattern(slice[p], &block.values(0, column), sums);
      }
    });
    if (scores_) add_products(*scores_, block, sums);
    return sums;
  }

  DIFKIT_KERNEL Window add_pattern(Index pattern, double* values, Sums& sums) const {
    const double weight = sample_.weight[pattern];
    const Posterior result = posterior(tables_, sample_, pattern, weight, values);
    sums.log_likelihood += weight * result.log_likelihood;
    add(sums.node_counts.data(), values, result.window);
    const Index nodes = sums.cell_counts.rows();
    double* counts = sums.cell_counts.data();
    const std::uint16_t* last = sample_.end(pattern);
    for (const std::uint16_t* cell = sample_.begin(pattern); cell != last; ++cell) {
      add(counts + *cell * nodes, values, result.window);
    }
    return result.window;
  }

  void add_products(const ScoreTables& scores, const PosteriorBlock& block, Sums& sums) const {
    Matrix padded = pattern_scores(scores, sample_, block);
    auto means = padded.topRows(scores.baseline.cols());
    sums.covariance = change_products(scores, sample_, block, executor_) - gram(means);
    if (sample_.squared_weight.empty()) return;
    sums.scores = ScoreSums(sample_, {block.first, means.cols()}, means);
  }

  const Sample& sample_;
  const Tables& tables_;
  const std::optional<ScoreTables>& scores_;
  Executor& executor_;
};

// Per item, the expected counts of nodes by categories, and then of no answer.
std::vector<Matrix> counts_by_item(const Design& design, const Sample& sample, const Sums& sums) {
  std::vector<Matrix> counts;
  for (Index j = 0; j < design.item_count(); ++j) {
    counts.emplace_back(Matrix::Zero(sums.node_counts.size(), design.items[j].categories() + 1));
    counts[j].col(sample.baseline[j]) = sums.node_counts;
  }
  for (Index c = 0; c < sample.cell_count(); ++c) {
    const Cell& cell = sample.cells[c];
    counts[cell.item].col(cell.category) = sums.cell_counts.col(c);
    counts[cell.item].col(sample.baseline[cell.item]) -= sums.cell_counts.col(c);
  }
  return counts;
}

Vector gradient(const Design& design, const Tables& tables, const std::vector<Matrix>& counts,
                const Vector& node_counts) {
  Vector result = Vector::Zero(design.rows);
  for (Index j = 0; j < design.item_count(); ++j) {
    const Item& item = design.items[j];
    for (Index k = 0; k < item.categories(); ++k) {
      item.rows.of(result) += tables.items[j].score(k).transpose().lazyProduct(counts[j].col(k));
    }
  }
  design.shape_rows.of(result) = tables.density.score().transpose().lazyProduct(node_counts);
  return result;
}

Matrix complete_curvature(const Design& design, const Tables& tables,
                          const std::vector<Matrix>& counts, const Vector& node_counts) {
  Matrix result = Matrix::Zero(design.rows, design.rows);
  for (Index j = 0; j < design.item_count(); ++j) {
    design.items[j].rows.block_of(result) = tables.items[j].curvature(counts[j]);
  }
  design.shape_rows.block_of(result) = tables.density.curvature(node_counts);
  return result;
}

void to_common_scale(const Design& design, const VectorView& column, GroupTerms& terms) {
  const std::vector<CommonScale::Places> places = CommonScale::all_places(design);
  const CommonScale scale(design, places, column);
  if (terms.information.size() > 0) scale.carry_information(terms.information, terms.gradient);
  if (terms.score_variance.size() > 0) {
    terms.score_variance.conservativeResizeLike(Matrix::Zero(design.rows, design.rows));
    scale.carry_variance(terms.score_variance);
    terms.cluster_scores.conservativeResizeLike(
        Matrix::Zero(terms.cluster_scores.rows(), design.rows));
    scale.carry_columns(terms.cluster_scores);
  }
  scale.carry_gradient(terms.gradient);
}

}  // namespace

GroupTerms sparse_pass(const Design& design, const Sample& sample, const Grid& grid,
                       const Matrix& columns, Derivatives derivatives, Executor& executor) {
  const Tables tables(design, sample, grid, own_parameters(design, columns.col(0)));
  std::optional<ScoreTables> scores;
  if (derivatives == Derivatives::kInformation) scores.emplace(design, sample, tables);
  Sums sums = Pass(sample, tables, scores, executor).run();
  const std::vector<Matrix> counts = counts_by_item(design, sample, sums);

  GroupTerms terms;
  terms.value = sums.log_likelihood;
  terms.gradient = gradient(design, tables, counts, sums.node_counts);
  if (scores) {
    terms.information = complete_curvature(design, tables, counts, sums.node_counts);
    design.own_rows.block_of(terms.information) -=
        sums.covariance + baseline_products(*scores, sums.node_counts, sums.cell_counts);
    sums.scores.move_into(terms);
  }
  to_common_scale(design, columns.col(0), terms);
  return terms;
}

}  // namespace difkit
