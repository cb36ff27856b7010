#include "link/estimates.h"

#include <algorithm>

namespace difkit {
namespace {

// In every group, and of every covariate. A slope that all items have is not the item's own.
std::vector<Index> own_parameters_of(const Expansion& expansion, const Item& item) {
  std::vector<Index> places;
  for (Index k = expansion.design.first_tested(); k < item.rows.size; ++k) {
    for (Index column = 0; column < expansion.design.columns(); ++column) {
      const int free = expansion.map().index()(item.rows[k], column);
      if (free != ParameterMap::kFixed) places.push_back(free);
    }
  }
  std::sort(places.begin(), places.end());
  places.erase(std::unique(places.begin(), places.end()), places.end());
  return places;
}

// With many effects and few people, an item's likelihood can be flat or bend the wrong way, and a
// step along that would read as a gross difference. This lifts the least curvature to 1/2 or more.
void lift_curvature(Matrix& information) {
  const Matrix least = Matrix::Identity(information.rows(), information.cols()) / 2;
  for (double lift = 1; Cholesky(information - least).damped(); lift *= 2) {
    information += lift * least;
  }
}

// Free parameters by the contrast's rows: how the gradient moves its estimate.
Matrix influence_on(const Expansion& expansion, const Contrast& contrast) {
  constexpr double kRidge = 0.01;  // For an item that almost no one answered.
  const std::vector<Index> places =
      own_parameters_of(expansion, expansion.design.items[contrast.item]);
  Matrix information = submatrix(expansion.information, places);
  information.diagonal().array() += kRidge;
  if (expansion.design.covariates > 0) lift_curvature(information);
  const Matrix signs =
      Matrix::NullaryExpr(information.rows(), contrast.size(), [&](Index p, Index r) {
        const bool subtracted = !contrast.reference.empty() && places[p] == contrast.reference[r];
        return places[p] == contrast.focal[r] ? 1.0 : subtracted ? -1.0 : 0.0;
      });
  const Matrix own = Cholesky(information).solve_all(signs);
  Matrix influence = Matrix::Zero(expansion.point.size(), contrast.size());
  for (Index p = 0; p < own.rows(); ++p) influence.row(places[p]) = own.row(p);
  return influence;
}

// The whole sandwich of an item is too small wherever few people answered, and too noisy with few
// clusters. So each item gets two design effects: one for its shift, in which clusters differ most,
// and one for all else.
class DesignEffects {
 public:
  DesignEffects(const Expansion& expansion, Index items)
      : expansion_(expansion),
        shifts_(expansion.point.size(), items),
        precisions_(items),
        others_(items) {}

  void add(Index i, const Contrast& contrast, const Matrix& covariance, const Matrix& influence) {
    const Cholesky naive(covariance);
    const Matrix sandwich = expansion_.covariance_along(influence);
    const Vector weights = naive.solve(contrast.shift);
    precisions_[i] = weights.dot(contrast.shift) + 1e-12;
    shifts_.col(i) = influence * weights / precisions_[i];
    const double of_shift = weights.dot(sandwich * weights) / precisions_[i];
    const auto rest = static_cast<double>(contrast.size() - 1);
    others_[i] = rest > 0 ? (naive.solve_all(sandwich).trace() - of_shift) / rest : of_shift;
  }

  // What all items' shifts have in common is the link's, as when clusters differ on the trait.
  void apply(const std::vector<Contrast>& contrasts, double freedom,
             std::vector<ContrastEstimate>& estimates) const {
    const Matrix apart = shifts_.colwise() - shifts_ * precisions_ / precisions_.sum();
    const Vector naive = apart.cwiseProduct(expansion_.information * apart).colwise().sum();
    const Vector of_shift =
        steadied(expansion_.covariance_along(apart).diagonal().cwiseQuotient(naive.cwiseMax(1e-12)),
                 freedom);
    const Vector of_rest = steadied(others_, freedom);
    for (Index i = 0; i < precisions_.size(); ++i) {
      estimates[i].covariance = of_rest[i] * estimates[i].covariance + (of_shift[i] - of_rest[i]) /
                                                                           precisions_[i] *
                                                                           gram(contrasts[i].shift);
    }
  }

 private:
  // With few degrees of freedom the effects lean on their mean, and grow as the square of t's
  // 97.5th percentile does.
  static Vector steadied(const Vector& effects, double freedom) {
    constexpr double kWeightOfMean = 10;
    const double pooled = kWeightOfMean / (kWeightOfMean + freedom);
    return (((1 - pooled) * effects.array() + pooled * effects.mean()) * (1 + 2.4 / freedom))
        .max(0.5);
  }

  const Expansion& expansion_;
  Matrix shifts_;  // The influence on each item's shift.
  Vector precisions_;
  Vector others_;
};

// The covariates' links are held, as the groups' are. A little ridge bounds what the answers leave
// open, such as how two subscales share the trait.
Cholesky with_links_held(const Expansion& expansion) {
  const Design& design = expansion.design;
  Vector ridge = Vector::Ones(expansion.point.size());
  for (Index column = 1; design.covariates > 0 && column < design.columns(); ++column) {
    constexpr double kHeld = 1e9;
    if (column < design.group_count()) ridge[expansion.map().effect_scale(column)] = kHeld;
    for (const Index row : {design.mean_row, design.log_sd_row}) {
      if (expansion.map().is_free(row, column)) ridge[expansion.map().index()(row, column)] = kHeld;
    }
  }
  return Cholesky(expansion.information + Matrix(ridge.asDiagonal()));
}

// Two subscales alone cannot tell how they share the trait, and the fit takes the split that hides
// most of a shift. Another would move each by about this share of the difference in the trait.
double unsettled_split(const Expansion& expansion, Index column) {
  constexpr double kShare = 0.3;
  const Design& design = expansion.design;
  const bool all_in_two =
      design.subscale_count() == 2 &&
      design.subscales[0].size() + design.subscales[1].size() == design.items.size();
  return all_in_two ? std::pow(kShare * expansion.working(design.mean_row, column), 2) : 0;
}

// The subscale's own trait correlates with the general one as its slopes do with their whole
// lengths.
double shift_as_second_trait(const Expansion& expansion, Index column) {
  const Design& design = expansion.design;
  if (design.subscale_count() != 1) return 0;
  double general = 1e-9;
  double whole = 1e-9;
  for (const Index j : design.subscales[0]) {
    const double slope = expansion.working(design.items[j].slope_row(), 0);
    general += std::abs(slope);
    whole += std::hypot(slope, expansion.working(design.items[j].specific_row(), 0));
  }
  return expansion.working(design.mean_row, column) * std::min(whole / general - 1, 1.0);
}

}  // namespace

SharedErrors shared_errors(const Expansion& expansion, Index column,
                           const std::vector<ContrastEstimate>& estimates) {
  const Index subscales = expansion.design.subscale_count();
  if (subscales == 0) return {};
  // The items' shifts times their precisions, summed by subscale. The last sum is for those in
  // none.
  Matrix sums = Matrix::Zero(expansion.point.size(), subscales + 1);
  Vector precisions = Vector::Constant(subscales + 1, 1e-6);
  for (std::size_t i = 0; i < estimates.size(); ++i) {
    const Contrast& contrast = expansion.contrasts[column][i];
    const Index s = contrast.subscale == kNoSubscale ? subscales : contrast.subscale;
    const Vector weights = Cholesky(estimates[i].covariance).solve(contrast.shift);
    precisions[s] += weights.dot(contrast.shift);
    for (Index r = 0; r < contrast.size(); ++r) {
      sums(contrast.focal[r], s) += weights[r];
      if (!contrast.reference.empty()) sums(contrast.reference[r], s) -= weights[r];
    }
  }
  const Cholesky information = with_links_held(expansion);
  const Vector total = sums.rowwise().sum();
  Vector errors(subscales);
  for (Index s = 0; s < subscales; ++s) {
    const double own = precisions[s];
    const double rest = precisions.sum() - own;
    const Vector against_rest = sums.col(s) / own - (total - sums.col(s)) / rest;
    const Vector influence = information.solve(against_rest);
    const double variance = expansion.weighted() ? expansion.covariance_along(influence)(0, 0)
                                                 : against_rest.dot(influence);
    // The other subscales' errors are in that variance too.
    const double sharers =
        1 + (precisions.head(subscales).squaredNorm() - own * own) / (rest * rest);
    errors[s] = std::max((variance - 1 / own - 1 / rest) / sharers, 1e-6);
  }
  return {errors.array() + unsettled_split(expansion, column),
          shift_as_second_trait(expansion, column)};
}

std::vector<ContrastEstimate> estimate_contrasts(const Expansion& expansion, Index column,
                                                 double freedom) {
  const std::vector<Contrast>& contrasts = expansion.contrasts[column];
  const auto count = static_cast<Index>(contrasts.size());
  DesignEffects effects(expansion, count);
  std::vector<ContrastEstimate> estimates;
  for (Index i = 0; i < count; ++i) {
    const Contrast& contrast = contrasts[i];
    const Matrix influence = influence_on(expansion, contrast);
    Matrix covariance(contrast.size(), contrast.size());
    for (Index r = 0; r < contrast.size(); ++r)
      covariance.col(r) = contrast.difference(influence.col(r));
    if (expansion.weighted()) effects.add(i, contrast, covariance, influence);
    estimates.push_back(
        {contrast.difference(expansion.point) + inner(influence, expansion.gradient), covariance});
  }
  if (expansion.weighted()) effects.apply(contrasts, freedom, estimates);
  return estimates;
}

}  // namespace difkit
