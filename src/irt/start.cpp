#include "irt/start.h"

#include <algorithm>
#include <cmath>

namespace difkit {
namespace {

constexpr int kComponentRounds = 2;
constexpr int kFactorRounds = 3;

struct Answers : Margin {
  double answered = 0;

  Answers(const Vector& tally, double unit) : Margin{tally.head(tally.size() - 1)} {
    if (shares.sum() == 0) return;
    answered = shares.sum() / tally.sum();
    // An answer that no one gave starts as rare, since other groups may share its parameters.
    shares = (shares.array() > 0).select(shares, 0.5 * unit);
    shares = (shares / shares.sum()).cwiseMax(1e-6);
    shares /= shares.sum();
    const auto scores = Eigen::ArrayXd::LinSpaced(shares.size(), 0, double(shares.size() - 1));
    mean = (shares.array() * scores).sum();
    sd = std::sqrt((shares.array() * (scores - mean).square()).sum());
  }

  // Scaled up for the missing answers, which count as 0, so that mean products are correlations.
  double standardise(Index category) const {
    if (category == shares.size()) return 0;
    return (static_cast<double>(category) - mean) / (sd * answered);
  }
};

// The correlation matrix without its diagonal, times a vector. The matrix is never formed.
Vector correlate(const Sample& sample, const std::vector<Answers>& margins, const Vector& x) {
  const Vector usual = Vector::NullaryExpr(
      x.size(), [&](Index j) { return margins[j].standardise(sample.baseline[j]); });
  Vector change(sample.cell_count());
  Vector contribution(sample.cell_count());
  for (Index c = 0; c < sample.cell_count(); ++c) {
    const Cell& cell = sample.cells[c];
    change[c] = margins[cell.item].standardise(cell.category) - usual[cell.item];
    contribution[c] = change[c] * x[cell.item];
  }
  // Standard scores sum to 0, so the baseline's share of each product drops out.
  const double usual_score = usual.dot(x);
  Vector sums = Vector::Zero(sample.cell_count());
  for (Index p = 0; p < sample.size(); ++p) {
    double score = usual_score;
    std::for_each(sample.begin(p), sample.end(p), [&](Index c) { score += contribution[c]; });
    score *= sample.weight[p] / sample.total_weight;
    std::for_each(sample.begin(p), sample.end(p), [&](Index c) { sums[c] += score; });
  }
  Vector product = Vector::NullaryExpr(
      x.size(), [&](Index j) { return margins[j].answered > 0 ? -x[j] / margins[j].answered : 0; });
  for (Index c = 0; c < sample.cell_count(); ++c)
    product[sample.cells[c].item] += change[c] * sums[c];
  return product;
}

// The power method: for the first component, and then with communalities on the diagonal.
Vector factor_loadings(const Sample& sample, const std::vector<Answers>& margins, Vector loadings,
                       Executor& executor) {
  for (int round = 0; round < kComponentRounds + kFactorRounds; ++round) {
    executor.checkpoint();
    Vector product = correlate(sample, margins, loadings);
    product += round < kComponentRounds ? loadings : Vector(loadings.array().cube());
    product /= std::sqrt(std::max(product.dot(loadings), 1e-3 * loadings.squaredNorm() + 1e-12));
    loadings = product.cwiseMin(0.9).cwiseMax(-0.9);
  }
  return loadings;
}

// Slopes of 0 are a saddle point, which no step would leave.
double off_zero(double loading, double least) {
  return std::copysign(std::max(std::abs(loading), least), loading);
}

// The item starts as if on one factor with all of its loading, whose slope is then shared out.
void start_bifactor(const Item& item, const Margin& margin, double general, double specific,
                    double* column) {
  const double loading = std::hypot(general, specific);
  Eigen::Map<Vector> rows(column + item.slope_row(), item.rows.size);
  rows.head(item.model->size()) = item.model->start(margin, loading * margin.attenuation());
  if (item.in_subscale()) column[item.specific_row()] = rows[0] * specific / loading;
  rows[0] *= general / loading;
}

}  // namespace

Calibration separate_start(const Design& design, const std::vector<Sample>& samples,
                           Executor& executor) {
  Calibration start = Calibration::Zero(design.rows, design.columns());
  Vector direction = Vector::Constant(design.item_count(), 0.5);
  for (Index g = 0; g < design.group_count(); ++g) {
    std::vector<Answers> margins;
    for (const Vector& tally : samples[g].tally)
      margins.emplace_back(tally, samples[g].weight_unit);
    Vector loadings = factor_loadings(samples[g], margins, direction, executor);
    if (loadings.dot(direction) < 0) loadings = -loadings;
    if (g == 0) direction = loadings.array() + 0.05;
    for (Index j = 0; j < design.item_count(); ++j) {
      if (!design.modelled[g][j]) continue;
      const Item& item = design.items[j];
      if (design.subscales.empty()) {
        item.rows.of(start.col(g)) = item.model->start(margins[j], off_zero(loadings[j], 0.05));
      } else {
        start_bifactor(item, margins[j], off_zero(design.loadings(j, 0), 0.05),
                       item.in_subscale() ? off_zero(design.loadings(j, 1), 0.2) : 0, &start(0, g));
      }
    }
  }
  return start;
}

}  // namespace difkit
