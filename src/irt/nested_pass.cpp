#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "irt/answer_terms.h"
#include "irt/common_scale.h"
#include "irt/pass.h"
#include "irt/stratum.h"

// Each stratum's terms are summed on its own scale, by the rows of one column. They then reach the
// entries of group_columns() through its features, as a person's do in the dense pass.

namespace difkit {
namespace {

constexpr Index kSlice = 2048;

class SliceSummer {
 public:
  SliceSummer(const Design& design, const Sample& sample, const Grid& grid, const Density& density,
              const Matrix& columns, bool informed, Executor& executor)
      : design_(design),
        sample_(sample),
        informed_(informed),
        weighted_(informed && !sample.squared_weight.empty()),
        executor_(executor),
        stratum_(design, sample, grid, density, columns, informed),
        all_places_(CommonScale::all_places(design)),
        shape_scores_(density.score()),
        features_(Vector::Ones(columns.cols())),
        scores_(grid.nodes.size(), design.rows),
        means_(design.rows),
        scratch_(std::max(grid.nodes.size(), design.rows)) {
    const Index size = informed ? columns.size() : 0;
    sums_.node_counts.setZero(grid.nodes.size());
    sums_.gradient.setZero(design.rows, columns.cols());
    sums_.information.setZero(size, size);
  }

  FeatureSums run(Span slice) {
    pattern_scores_.setZero(sums_.gradient.size(), weighted_ ? slice.size : 0);
    first_ = slice.first;
    for (const std::vector<Index>& patterns : stratum_.split(slice)) add_stratum(patterns);
    if (weighted_) sums_.scores = ScoreSums(sample_, slice, std::move(pattern_scores_));
    return std::move(sums_);
  }

 private:
  void add_stratum(const std::vector<Index>& patterns) {
    stratum_.load(patterns);
    features_.tail(design_.covariates) = sample_.covariates.col(patterns[0]);
    const CommonScale scale(design_, all_places_, stratum_.column());
    const Index size = informed_ ? design_.rows : 0;
    gradient_.setZero(design_.rows);
    information_.setZero(size, size);
    for (Index k = 0; k < static_cast<Index>(patterns.size()); ++k) {
      if (k % 32 == 0) executor_.checkpoint();
      vectorised([&] { add_pattern(k, sample_.weight[patterns[k]]); });
      if (weighted_) keep_score(patterns[k], scale);
    }
    for (Block& block : stratum_.blocks) block.add_terms(gradient_, information_);
    if (informed_) add_information(scale);
    scale.carry_gradient(gradient_);
    sums_.gradient += gradient_.lazyProduct(features_.transpose());
  }

  DIFKIT_KERNEL void add_pattern(Index k, double weight) {
    const auto [reach, log_likelihood] = stratum_.visit(k, weight);
    const double* chances = stratum_.chances().data();
    Window window = narrow(chances, reach, weight * kSmallForGradient);
    sums_.log_likelihood += weight * log_likelihood;
    add(sums_.node_counts.data(), chances, window);
    for (std::size_t b = 0; b < stratum_.blocks.size(); ++b) {
      add(stratum_.blocks[b].counts(stratum_.part(k, b)), chances, window);
    }
    if (!informed_) return;
    window = narrow(chances, window, weight * kSmallForInformation);
    centre_scores(k, weight, window);
    subtract_products(scores_.data(), scores_.rows(), rows_.data(),
                      static_cast<Index>(rows_.size()), chances, window, scratch_.data(),
                      information_);
  }

  // The pattern's scores at each trait level, less their posterior means.
  DIFKIT_KERNEL void centre_scores(Index k, double weight, Window window) {
    rows_.clear();
    const auto centre = [&](Index row, const double* score) {
      const auto place = static_cast<Index>(rows_.size());
      rows_.push_back(row);
      means_[place] = dot(score, stratum_.chances().data(), window) / weight;
      for (Index q = window.begin; q < window.end; q += kLanes) {
        (Pack::load(score + q) + -means_[place]).store(&scores_(q, place));
      }
    };
    for (std::size_t b = 0; b < stratum_.blocks.size(); ++b) {
      const Block& block = stratum_.blocks[b];
      const Span places = block.places(stratum_.part(k, b));
      for (Index u = places.first; u < places.end(); ++u) centre(block.row(u), block.scores(u));
    }
    for (Index u = 0; u < shape_scores_.cols(); ++u) {
      centre(design_.shape_rows[u], &shape_scores_(0, u));
    }
  }

  void keep_score(Index pattern, const CommonScale& scale) {
    Vector score = Vector::Zero(design_.rows);
    for (Index k = 0; k < static_cast<Index>(rows_.size()); ++k) score[rows_[k]] = means_[k];
    scale.carry_gradient(score);
    Matrix::Map(&pattern_scores_(0, pattern - first_), design_.rows, features_.size()) =
        std::sqrt(sample_.weight[pattern]) * score.lazyProduct(features_.transpose());
  }

  // Each pair of rows has been added on one side of the diagonal or the other.
  void add_information(const CommonScale& scale) {
    const Index rows = design_.rows;
    for (Index c = 0; c < rows; ++c) {
      for (Index r = 0; r < c; ++r) information_(c, r) = information_(r, c) += information_(c, r);
    }
    scale.carry_information(information_, gradient_);
    for (Index f = 0; f < features_.size(); ++f) {
      for (Index e = 0; e <= f; ++e) {
        sums_.information.block(f * rows, e * rows, rows, rows) +=
            features_[f] * features_[e] * information_;
      }
    }
  }

  const Design& design_;
  const Sample& sample_;
  bool informed_;
  bool weighted_;
  Executor& executor_;
  Stratum stratum_;
  std::vector<CommonScale::Places> all_places_;
  Matrix shape_scores_;
  FeatureSums sums_;
  Index first_ = 0;  // The slice's first pattern.
  Matrix pattern_scores_;

  // Of one stratum.
  Vector features_;
  Vector gradient_;
  Matrix information_;

  // Of one pattern, with a place for each row on which it depends.
  std::vector<Index> rows_;
  Matrix scores_;
  Vector means_;
  Vector scratch_;
};

}  // namespace

GroupTerms nested_pass(const Design& design, const Sample& sample, const Grid& grid,
                       const Matrix& columns, Derivatives derivatives, Executor& executor) {
  const bool informed = derivatives == Derivatives::kInformation;
  const Density density(grid, design.shape_rows.of(columns.col(0)));
  const auto sum = [&](Span slice) {
    return SliceSummer(design, sample, grid, density, columns, informed, executor).run(slice);
  };
  const Index doubles = columns.size() * (informed ? 2 * columns.size() + kSlice : 1);
  FeatureSums sums = sum_over_slices(sample.size(), kSlice, doubles, executor, sum);
  design.shape_rows.of(sums.gradient.col(0)) =
      density.score().transpose().lazyProduct(sums.node_counts);
  Matrix information = sums.information.selfadjointView<Eigen::Lower>();
  return sums.into_terms(design, density, std::move(information));
}

}  // namespace difkit
