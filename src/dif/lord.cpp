#include "dif/lord.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace difkit {
namespace {

// The mean and SD of the anchors' difficulties.
Link spread(const Estimates& fits, const ItemSet& anchors, Index group) {
  std::vector<double> pooled;
  for (Index j = 0; j < fits.design.item_count(); ++j) {
    if (!anchors[j]) continue;
    const Vector value = fits.locate(j, group);
    pooled.insert(pooled.end(), value.data() + 1, value.data() + value.size());
  }
  const Eigen::Map<const Eigen::ArrayXd> all(pooled.data(), static_cast<Index>(pooled.size()));
  return {all.mean(), std::sqrt((all - all.mean()).square().mean() + 1e-12)};
}

LordRound test_round(const Estimates& fits, const ItemStatistic& statistic, const Vector& critical,
                     const ItemSet& anchors) {
  const Design& design = fits.design;
  LordRound round{{},
                  Vector::Constant(design.item_count(), std::numeric_limits<double>::quiet_NaN()),
                  anchors,
                  ItemSet(anchors.size(), false)};
  for (Index g = 0; g < design.group_count(); ++g)
    round.links.push_back(mean_sigma_link(fits, anchors, g));
  for (const Index j : design.comparable_items()) {
    round.statistic[j] = statistic(j, round.links);
    round.unflagged[j] = round.statistic[j] <= critical[j];
  }
  return round;
}

}  // namespace

ItemSet comparable_set(const Design& design) {
  ItemSet items(design.items.size(), false);
  for (const Index j : design.comparable_items()) items[j] = true;
  return items;
}

Link mean_sigma_link(const Estimates& fits, const ItemSet& anchors, Index group) {
  const Link reference = spread(fits, anchors, 0);
  const Link focal = spread(fits, anchors, group);
  const Index any = std::find(anchors.begin(), anchors.end(), true) - anchors.begin();
  const auto slope = [&](Index g) { return fits.locate(any, g)[0]; };
  const double sd =
      fits.design.common_slope ? std::abs(slope(group) / slope(0)) : reference.sd / focal.sd;
  return {reference.mean - sd * focal.mean, sd};
}

Linked link_item(const Estimates& fits, Index item, const std::vector<Link>& links) {
  const Index size = fits.design.items[item].categories();
  const Index total = size * fits.design.group_count();
  Linked result{Vector(total), Matrix(total, total)};
  Vector stretch(total);
  for (Index g = 0; g < fits.design.group_count(); ++g) {
    const Span own{g * size, size};
    own.of(stretch).setConstant(links[g].sd)[0] = 1 / links[g].sd;
    own.of(result.value) = fits.locate(item, g).cwiseProduct(own.of(stretch));
    own.of(result.value).tail(size - 1).array() += links[g].mean;
    for (Index h = 0; h <= g; ++h) {
      result.covariance.block(own.first, h * size, size, size) =
          fits.covariance(item, g, h).topLeftCorner(size, size);
    }
  }
  result.covariance = stretch.asDiagonal() *
                      Matrix(result.covariance.selfadjointView<Eigen::Lower>()) *
                      stretch.asDiagonal();
  return result;
}

Linked item_gaps(const Estimates& fits, Index item, const std::vector<Link>& links) {
  const Linked all = link_item(fits, item, links);
  const Index size = fits.design.items[item].categories();
  const Span tested{fits.design.first_tested(), size - fits.design.first_tested()};
  const auto own = [&](Index r) { return (r / tested.size + 1) * size + tested[r % tested.size]; };
  const auto reference = [&](Index r) { return tested[r % tested.size]; };
  const Index count = tested.size * (fits.design.group_count() - 1);
  const Matrix& v = all.covariance;
  return {Vector::NullaryExpr(count,
                              [&](Index r) { return all.value[own(r)] - all.value[reference(r)]; }),
          Matrix::NullaryExpr(count, count, [&](Index r, Index c) {
            return v(own(r), own(c)) + v(reference(r), reference(c)) - v(own(r), reference(c)) -
                   v(reference(r), own(c));
          })};
}

double wald_statistic(const Linked& gaps) {
  return gaps.value.dot(Cholesky(gaps.covariance).solve(gaps.value));
}

LordResult purify(const Estimates& fits, const ItemStatistic& statistic, const Vector& critical,
                  int max_rounds) {
  std::vector<LordRound> rounds;
  const auto round = [&](const ItemSet& anchors) {
    return rounds.emplace_back(test_round(fits, statistic, critical, anchors)).unflagged;
  };
  const Purification outcome = purify_anchors(comparable_set(fits.design), max_rounds, round);
  return {rounds, outcome};
}

}  // namespace difkit
