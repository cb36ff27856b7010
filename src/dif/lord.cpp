#include "dif/lord.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace difkit {
namespace {

using Located = Estimates::Located;

// The mean and SD of the anchors' difficulties.
Link spread(const Estimates& fits, const ItemSet& anchors, Index group) {
  std::vector<double> pooled;
  for (Index j = 0; j < fits.design.item_count(); ++j) {
    if (!anchors[j]) continue;
    const Vector value = fits.locate(j, group).value;
    pooled.insert(pooled.end(), value.data() + 1, value.data() + value.size());
  }
  const Eigen::Map<const Eigen::ArrayXd> all(pooled.data(), static_cast<Index>(pooled.size()));
  return {all.mean(), std::sqrt((all - all.mean()).square().mean() + 1e-12)};
}

class LordTest {
 public:
  LordTest(const Estimates& fits, const Vector& critical)
      : fits_(fits),
        design_(fits.design),
        critical_(critical),
        comparable_(design_.comparable_items()),
        located_(design_.items.size()) {
    for (const Index j : comparable_) {
      for (Index g = 0; g < design_.group_count(); ++g) located_[j].push_back(fits.locate(j, g));
    }
  }

  LordRound run(const ItemSet& anchors) const {
    LordRound round{
        {},
        Vector::Constant(design_.item_count(), std::numeric_limits<double>::quiet_NaN()),
        anchors,
        ItemSet(anchors.size(), false)};
    for (Index g = 0; g < design_.group_count(); ++g) {
      round.links.push_back(mean_sigma_link(fits_, anchors, g));
    }
    for (const Index j : comparable_) {
      round.statistic[j] = chi_square(located_[j], round.links);
      round.unflagged[j] = round.statistic[j] <= critical_[j];
    }
    return round;
  }

 private:
  // The groups' distances from their precision-weighted mean. For two groups this is Lord's
  // d' (V_R + V_F)^-1 d.
  double chi_square(const std::vector<Located>& groups, const std::vector<Link>& links) const {
    const Index tested = groups[0].value.size() - design_.first_tested();
    Matrix total_precision = Matrix::Zero(tested, tested);
    Vector weighted_gaps = Vector::Zero(tested);
    double squares = 0;
    for (std::size_t g = 0; g < groups.size(); ++g) {
      const Located linked = relocate(groups[g], links[g]);
      const Vector gap = (linked.value - groups[0].value).tail(tested);
      const Matrix precision =
          Cholesky(linked.covariance.bottomRightCorner(tested, tested)).inverse();
      const Vector weighted = precision.lazyProduct(gap);
      total_precision += precision;
      weighted_gaps += weighted;
      squares += gap.dot(weighted);
    }
    return std::max(squares - weighted_gaps.dot(Cholesky(total_precision).solve(weighted_gaps)),
                    0.0);
  }

  const Estimates& fits_;
  const Design& design_;
  const Vector& critical_;
  std::vector<Index> comparable_;
  std::vector<std::vector<Located>> located_;  // Per item and group.
};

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
  const auto slope = [&](Index g) { return fits.locate(any, g).value[0]; };
  const double sd =
      fits.design.common_slope ? std::abs(slope(group) / slope(0)) : reference.sd / focal.sd;
  return {reference.mean - sd * focal.mean, sd};
}

Located relocate(Located item, Link link) {
  Vector stretch = Vector::Constant(item.value.size(), link.sd);
  stretch[0] = 1 / link.sd;
  item.value.array() *= stretch.array();
  item.value.tail(stretch.size() - 1).array() += link.mean;
  item.covariance = stretch.asDiagonal() * item.covariance * stretch.asDiagonal();
  return item;
}

LordResult purify(const Estimates& fits, const Vector& critical, int max_rounds) {
  const LordTest test(fits, critical);
  std::vector<LordRound> rounds;
  const auto round = [&](const ItemSet& anchors) {
    return rounds.emplace_back(test.run(anchors)).unflagged;
  };
  const Purification outcome = purify_anchors(comparable_set(fits.design), max_rounds, round);
  return {rounds, outcome};
}

}  // namespace difkit
