#include "dif/lord.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace difkit {
namespace {

// An item's slope and difficulties in one group.
struct Located {
  Vector value;
  Matrix precision;  // Of the parameters that are tested.
};

class LordTest {
 public:
  LordTest(const Estimates& fits, const Vector& critical)
      : design_(fits.design),
        critical_(critical),
        comparable_(design_.comparable_items()),
        located_(design_.items.size()) {
    for (const Index j : comparable_) {
      for (Index g = 0; g < design_.group_count(); ++g) located_[j].push_back(locate(fits, j, g));
    }
  }

  ItemSet all_items() const {
    ItemSet items(design_.items.size(), false);
    for (const Index j : comparable_) items[j] = true;
    return items;
  }

  LordRound run(const ItemSet& anchors) const {
    LordRound round{
        {},
        Vector::Constant(design_.item_count(), std::numeric_limits<double>::quiet_NaN()),
        ItemSet(anchors.size(), false)};
    for (Index g = 0; g < design_.group_count(); ++g) round.links.push_back(link(anchors, g));
    for (const Index j : comparable_) {
      round.statistic[j] = chi_square(located_[j], round.links);
      round.unflagged[j] = round.statistic[j] <= critical_[j];
    }
    return round;
  }

 private:
  Located locate(const Estimates& fits, Index j, Index group) const {
    const auto [value, covariance] = fits.locate(j, group);
    const Index tested = value.size() - design_.first_tested();
    return {value, Cholesky(covariance.bottomRightCorner(tested, tested)).inverse()};
  }

  // The mean and SD of the anchors' difficulties.
  Link spread(const ItemSet& anchors, Index group) const {
    std::vector<double> pooled;
    for (const Index j : comparable_) {
      const Vector& value = located_[j][group].value;
      if (anchors[j]) pooled.insert(pooled.end(), value.data() + 1, value.data() + value.size());
    }
    const Eigen::Map<const Eigen::ArrayXd> all(pooled.data(), static_cast<Index>(pooled.size()));
    return {all.mean(), std::sqrt((all - all.mean()).square().mean() + 1e-12)};
  }

  Link link(const ItemSet& anchors, Index group) const {
    const Link reference = spread(anchors, 0);
    const Link focal = spread(anchors, group);
    const std::vector<Located>& any = located_[comparable_[0]];
    const double sd = design_.common_slope ? std::abs(any[group].value[0] / any[0].value[0])
                                           : reference.sd / focal.sd;
    return {reference.mean - sd * focal.mean, sd};
  }

  // The groups' distances from their precision-weighted mean. For two groups this is Lord's
  // d' (V_R + V_F)^-1 d.
  double chi_square(const std::vector<Located>& groups, const std::vector<Link>& links) const {
    const Index tested = groups[0].precision.rows();
    Matrix total_precision = Matrix::Zero(tested, tested);
    Vector pull = Vector::Zero(tested);
    double squares = 0;
    for (std::size_t g = 0; g < groups.size(); ++g) {
      Vector stretch = Vector::Constant(groups[g].value.size(), links[g].sd);
      stretch[0] = 1 / links[g].sd;
      Vector linked = groups[g].value.cwiseProduct(stretch);
      linked.tail(linked.size() - 1).array() += links[g].mean;
      const Vector gap = (linked - groups[0].value).tail(tested);
      const Vector shrink = stretch.tail(tested).cwiseInverse();
      const Matrix precision = shrink.asDiagonal() * groups[g].precision * shrink.asDiagonal();
      const Vector weighted = precision.lazyProduct(gap);
      total_precision += precision;
      pull += weighted;
      squares += gap.dot(weighted);
    }
    return std::max(squares - pull.dot(Cholesky(total_precision).solve(pull)), 0.0);
  }

  const Design& design_;
  const Vector& critical_;
  std::vector<Index> comparable_;
  std::vector<std::vector<Located>> located_;  // Per item and group.
};

}  // namespace

LordResult purify(const Estimates& fits, const Vector& critical, int max_rounds) {
  const LordTest test(fits, critical);
  std::vector<ItemSet> tried{test.all_items()};
  std::vector<LordRound> rounds;
  while (true) {
    rounds.push_back(test.run(tried.back()));
    const ItemSet next = rounds.back().unflagged;
    if (next == tried.back()) return {rounds, Purification::kStable};
    if (std::count(next.begin(), next.end(), true) < 2) return {rounds, Purification::kExhausted};
    if (std::count(tried.begin(), tried.end(), next) > 0) return {rounds, Purification::kCycle};
    if (static_cast<int>(rounds.size()) > max_rounds) return {rounds, Purification::kOutOfRounds};
    tried.push_back(next);
  }
}

}  // namespace difkit
