#include "irt/likelihood.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "irt/score_products.h"

namespace difkit {
namespace {

// Patterns are summed in slices of a fixed size, in order, so threads never change a result.
constexpr Index kSlice = 2048;
constexpr Index kDoublesPerWave = 1 << 21;  // Caps the slices' sums that are held at once.

struct Sums {
  double log_likelihood = 0;
  Vector node_counts;  // Expected, given the answers.
  Matrix cell_counts;  // Nodes by cells.
  Matrix covariance;   // Of the score, but for baseline_products().
  Matrix score_variance;

  void operator+=(const Sums& other) {
    log_likelihood += other.log_likelihood;
    node_counts += other.node_counts;
    cell_counts += other.cell_counts;
    covariance += other.covariance;
    score_variance += other.score_variance;
  }
};

class Pass {
 public:
  Pass(const Sample& sample, const Tables& tables, const std::optional<ScoreTables>& scores,
       Executor& executor)
      : sample_(sample), tables_(tables), scores_(scores), executor_(executor) {}

  Sums run() const {
    const Index slices = (sample_.size() + kSlice - 1) / kSlice;
    const Index parameters = scores_ ? scores_->baseline.cols() : 0;
    const Index doubles = tables_.log_ratio.size() + 2 * parameters * parameters + 1;
    const Index wave = std::max<Index>(executor_.threads(), kDoublesPerWave / doubles);
    std::optional<Sums> total;
    for (Index first = 0; first < slices; first += wave) {
      std::vector<Sums> parts(std::min(wave, slices - first));
      executor_.for_each(parts.size(), [&](std::size_t i) {
        parts[i] = sum_slice((first + static_cast<Index>(i)) * kSlice);
      });
      for (Sums& part : parts) {
        if (total) {
          *total += part;
        } else {
          total = std::move(part);
        }
      }
    }
    return std::move(total).value();
  }

 private:
  Sums sum_slice(Index first) const {
    const Index count = std::min(kSlice, sample_.size() - first);
    const Index nodes = tables_.log_baseline.size();
    const Index kept = scores_ ? count : 1;  // The gradient needs no posterior twice.
    PosteriorBlock block{first, Matrix(nodes, kept), std::vector<Window>(kept)};
    Sums sums{0, Vector::Zero(nodes), Matrix::Zero(nodes, sample_.cell_count()), {}, {}};
    vectorised([&] {
      for (Index p = 0; p < count; ++p) {
        const Index column = std::min(p, kept - 1);
        block.windows[column] = add_pattern(first + p, &block.values(0, column), sums);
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
    for (Index p = 0; p < means.cols(); ++p) {
      const Index pattern = block.first + p;
      means.col(p) *= std::sqrt(sample_.squared_weight[pattern] / sample_.weight[pattern]);
    }
    sums.score_variance = gram(means);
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
    counts.emplace_back(Matrix::Zero(sums.node_counts.size(), design.items[j].categories + 1));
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
  Vector result = Vector::Zero(design.mean_row());
  for (Index j = 0; j < design.item_count(); ++j) {
    const Item& item = design.items[j];
    for (Index k = 0; k < item.categories; ++k) {
      result.segment(item.offset, item.categories) +=
          tables.items[j].score(k).transpose().lazyProduct(counts[j].col(k));
    }
  }
  result.tail(design.shape_terms) = tables.density.score().transpose().lazyProduct(node_counts);
  return result;
}

Matrix complete_curvature(const Design& design, const Tables& tables,
                          const std::vector<Matrix>& counts, const Vector& node_counts) {
  Matrix result = Matrix::Zero(design.mean_row(), design.mean_row());
  for (Index j = 0; j < design.item_count(); ++j) {
    const Item& item = design.items[j];
    result.block(item.offset, item.offset, item.categories, item.categories) =
        tables.items[j].curvature(counts[j].leftCols(item.categories));
  }
  result.bottomRightCorner(design.shape_terms, design.shape_terms) =
      tables.density.curvature(node_counts);
  return result;
}

}  // namespace

GroupTerms log_likelihood(const Design& design, const Sample& sample, const Grid& grid,
                          const Vector& parameters, Derivatives derivatives, Executor& executor) {
  const Tables tables(design, sample, grid, parameters);
  std::optional<ScoreTables> scores;
  if (derivatives == Derivatives::kInformation) scores.emplace(design, sample, tables);
  Sums sums = Pass(sample, tables, scores, executor).run();
  const std::vector<Matrix> counts = counts_by_item(design, sample, sums);

  GroupTerms terms;
  terms.value = sums.log_likelihood;
  terms.gradient = gradient(design, tables, counts, sums.node_counts);
  if (scores) {
    terms.information = complete_curvature(design, tables, counts, sums.node_counts) -
                        sums.covariance -
                        baseline_products(*scores, sums.node_counts, sums.cell_counts);
    terms.score_variance = std::move(sums.score_variance);
  }
  return terms;
}

}  // namespace difkit
