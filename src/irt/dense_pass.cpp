#include <cmath>
#include <utility>
#include <vector>

#include "irt/answer_terms.h"
#include "irt/common_scale.h"
#include "irt/pass.h"
#include "irt/respondent.h"

// A person's column is linear in their features, which are 1 and then the covariates. So their
// gradient is that by the column times the features, and their information is a small matrix times
// the features' products.

namespace difkit {
namespace {

constexpr Index kSlice = 512;

// The place of an entry of a symmetric matrix, among those on and below the diagonal.
constexpr Index triangle(Index row, Index column) { return row * (row + 1) / 2 + column; }

// Sums one slice. A person's terms have a place only for the rows on which their answers depend.
class SliceSummer {
 public:
  SliceSummer(const Design& design, const Sample& sample, const Grid& grid, const Density& density,
              const Matrix& columns, bool informed)
      : design_(design),
        sample_(sample),
        nodes_(grid.nodes),
        informed_(informed),
        person_(design, sample, grid, density, columns),
        shape_scores_(density.score()),
        features_(Vector::Ones(columns.cols())),
        products_(Vector::Zero(round_up(triangle(columns.cols(), 0), kLanes))),
        scores_(nodes_.size(), design.rows),
        gradient_(design.rows),
        scratch_(nodes_.size()) {
    sums_.node_counts.setZero(nodes_.size());
    sums_.gradient.setZero(design.rows, columns.cols());
    if (!informed) return;
    information_.resize(design.rows, design.rows);
    sums_.information.setZero(products_.size(), triangle(design.rows, 0));
  }

  FeatureSums run(Span slice, Executor& executor) {
    const bool weighted = informed_ && !sample_.squared_weight.empty();
    Matrix scores = Matrix::Zero(sums_.gradient.size(), weighted ? slice.size : 0);
    for (Index p = 0; p < slice.size; ++p) {
      if (informed_ && p % 32 == 0) executor.checkpoint();
      vectorised([&] { add_pattern(slice[p]); });
      if (!weighted) continue;
      add_gradient(&scores(0, p));
      scores.col(p) /= std::sqrt(sample_.weight[slice[p]]);
    }
    if (weighted) sums_.scores = ScoreSums(sample_, slice, std::move(scores));
    return std::move(sums_);
  }

 private:
  Index size() const { return static_cast<Index>(rows_.size()); }

  DIFKIT_KERNEL void add_pattern(Index pattern) {
    const double weight = sample_.weight[pattern];
    const Posterior posterior = person_.load(pattern, weight);
    sums_.log_likelihood += weight * posterior.log_likelihood;
    add(sums_.node_counts.data(), person_.chances().data(), posterior.window);
    features_.tail(design_.covariates) = sample_.covariates.col(pattern);
    score(posterior.window);
    const CommonScale scale(design_, places_, person_.column());
    if (informed_) {
      inform(weight, posterior.window);
      scale.carry_information(information_.topLeftCorner(size(), size()), gradient_.head(size()));
      add_information();
    }
    scale.carry_gradient(gradient_.head(size()));
    add_gradient(sums_.gradient.data());
  }

  // The complete-data scores on the person's own scale, and their posterior sums.
  DIFKIT_KERNEL void score(Window window) {
    places_.clear();
    rows_.clear();
    for (Index j = 0; j < design_.item_count(); ++j) {
      if (!person_.answered(j)) continue;
      const Item& item = design_.items[j];
      const Answer answer = person_.answer(j);
      const Span support = item.model->support(answer.category);
      write_scores<1>(*item.model, answer, support, {nodes_.data()}, &scores_(0, size()));
      places_.push_back({&item, size(), support});
      rows_.push_back(item.slope_row());
      for (Index u = 0; u < support.size; ++u) rows_.push_back(item.rows[support[u]]);
    }
    scores_.middleCols(size(), shape_scores_.cols()) = shape_scores_;
    for (Index k = 0; k < shape_scores_.cols(); ++k) rows_.push_back(design_.shape_rows[k]);
    dots(person_.chances().data(), scores_.data(), scores_.rows(), size(), window,
         gradient_.data());
    gradient_.segment<2>(size()).setZero();
    rows_.push_back(design_.mean_row);
    rows_.push_back(design_.log_sd_row);
  }

  // By Louis's identity: the complete-data curvature, less the scores' posterior covariance.
  DIFKIT_KERNEL void inform(double weight, Window window) {
    const double* chances = person_.chances().data();
    double* scratch = scratch_.data();
    const Index own = size() - 2;
    information_.block(own, 0, 2, size()).setZero();
    information_.block(0, own, own, 2).setZero();
    for (Index r = 0; r < own; ++r) {
      const Pack mean = Pack::all(gradient_[r] / weight);
      const double* score = &scores_(0, r);
      for (Index q = window.begin; q < window.end; q += kLanes) {
        ((mean - Pack::load(score + q)) * Pack::load(chances + q)).store(scratch + q);
      }
      dots(scratch, score, scores_.rows(), own - r, window, &information_(r, r));
      for (Index s = r + 1; s < own; ++s) information_(r, s) = information_(s, r);
    }
    for (const CommonScale::Places& at : places_) {
      const auto add = [&](Index u, Index v, double x) {
        information_(at.first + u, at.first + v) += x;
      };
      add_curvature<1>(*at.item->model, person_.answer(at.item - design_.items.data()), at.others,
                       {nodes_.data()}, chances, scratch, add);
    }
  }

  DIFKIT_KERNEL void add_gradient(double* by_features) const {
    for (Index f = 0; f < features_.size(); ++f, by_features += design_.rows) {
      for (Index r = 0; r < size(); ++r) by_features[rows_[r]] += gradient_[r] * features_[f];
    }
  }

  DIFKIT_KERNEL void add_information() {
    for (Index f = 0; f < features_.size(); ++f) {
      for (Index e = 0; e <= f; ++e) products_[triangle(f, e)] = features_[f] * features_[e];
    }
    const Index width = products_.size();
    const Index* rows = rows_.data();
    for (Index r = 0; r < size(); ++r) {
      const double* entries = &information_(0, r);
      for (Index k = 0; k < width; k += kLanes) {
        const Pack products = Pack::load(&products_[k]);
        double* sums = &sums_.information(k, triangle(rows_[r], 0));
        for (Index s = 0; s <= r; ++s) (products * entries[s]).add_to(sums + rows[s] * width);
      }
    }
  }

  const Design& design_;
  const Sample& sample_;
  const Vector& nodes_;
  bool informed_;
  Respondent person_;
  Matrix shape_scores_;
  FeatureSums sums_;  // Its information is pairs of features, in whole packs, by pairs of rows.

  Vector features_;
  Vector products_;
  std::vector<CommonScale::Places> places_;
  std::vector<Index> rows_;  // Of each place.
  Matrix scores_;            // Nodes by places.
  Vector gradient_;
  Matrix information_;
  Vector scratch_;
};

Matrix unpack(const Matrix& packed, Index rows, Index features) {
  const auto pair = [](Index x, Index y) { return triangle(std::max(x, y), std::min(x, y)); };
  return Matrix::NullaryExpr(rows * features, rows * features, [&](Index x, Index y) {
    return packed(pair(x / rows, y / rows), pair(x % rows, y % rows));
  });
}

}  // namespace

GroupTerms dense_pass(const Design& design, const Sample& sample, const Grid& grid,
                      const Matrix& columns, Derivatives derivatives, Executor& executor) {
  const bool informed = derivatives == Derivatives::kInformation;
  const Density density(grid, design.shape_rows.of(columns.col(0)));
  const auto sum = [&](Span slice) {
    return SliceSummer(design, sample, grid, density, columns, informed).run(slice, executor);
  };
  const Index doubles = columns.size() * (informed ? 2 * columns.size() + kSlice : 1);
  FeatureSums sums = sum_over_slices(sample.size(), kSlice, doubles, executor, sum);
  return sums.into_terms(
      design, density, informed ? unpack(sums.information, design.rows, columns.cols()) : Matrix());
}

}  // namespace difkit
