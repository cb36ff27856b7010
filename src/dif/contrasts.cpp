#include "dif/contrasts.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace difkit {
namespace {

// Keeps the links defined when the items say nothing about them.
constexpr double kLinkRidge = 1e-6;

// The change of scale is linear, so it applies to the columns and then to the rows.
Matrix linked_covariance(const Design& design, Matrix covariance, Link link) {
  for (int side = 0; side < 2; ++side) {
    for (Index c = 0; c < covariance.cols(); ++c) {
      for (const Item& item : design.items) {
        to_common_scale(item, link.mean, link.sd, &covariance(item.offset, c));
      }
    }
    covariance.transposeInPlace();
  }
  return covariance;
}

}  // namespace

Contrasts::Contrasts(const Estimates& fits, std::vector<Link> links, const Vector& prices,
                     Executor& executor)
    : fits_(fits),
      design_(fits.design),
      links_(std::move(links)),
      comparable_(design_.comparable_items()) {
  list_rows(prices);
  std::vector<Matrix> by_group;
  for (Index g = 0; g < design_.group_count(); ++g) {
    by_group.push_back(linked_covariance(design_, fits.covariance[g], links_[g]));
  }
  weigh_groups(by_group);
  estimated_ = differences(fits.estimate);
  link_predictors_ = link_predictors();

  const Matrix joint = covariance(by_group);
  for (Index b = 0; b < regression_.optional_blocks(); ++b) {
    const auto [first, size, price] = regression_.blocks[b];
    item_precision_.push_back(Cholesky(joint.block(first, first, size, size)).inverse());
  }
  const Matrix precision = Cholesky(joint, &executor).inverse(&executor);
  const Index indicators = regression_.blocks.back().first;
  const Index predictors = indicators + link_terms();
  weighted_predictors_.resize(precision.rows(), predictors);
  weighted_predictors_ << precision.leftCols(indicators), inner(precision, link_predictors_);
  regression_.cross_products.resize(predictors, predictors);
  regression_.cross_products << weighted_predictors_.topRows(indicators),
      inner(link_predictors_, weighted_predictors_);
  regression_.cross_products.diagonal().tail(link_terms()).array() += kLinkRidge;
}

void Contrasts::list_rows(const Vector& prices) {
  for (const Index j : comparable_) {
    const auto first = static_cast<Index>(rows_.size());
    for (Index g = 1; g < design_.group_count(); ++g) {
      for (Index k = design_.first_tested(); k < design_.items[j].categories; ++k) {
        rows_.push_back({j, k, g});
      }
    }
    regression_.blocks.push_back({first, static_cast<Index>(rows_.size()) - first, prices[j]});
  }
  regression_.blocks.push_back({static_cast<Index>(rows_.size()), link_terms(), 0});
  // The 1PL's one slope is always held equal, so its rows have no indicators.
  for (Index g = 1; design_.common_slope && g < design_.group_count(); ++g) {
    rows_.push_back({comparable_[0], 0, g});
  }
}

void Contrasts::weigh_groups(const std::vector<Matrix>& covariances) {
  group_shares_.setZero(design_.item_count(), design_.group_count());
  for (const Index j : comparable_) {
    const Index slope = design_.items[j].offset;
    for (Index g = 0; g < design_.group_count(); ++g) {
      group_shares_(j, g) = 1 / std::max(covariances[g](slope, slope), 1e-12);
    }
    group_shares_.row(j) /= group_shares_.row(j).sum();
  }
}

Calibration Contrasts::linked(const Calibration& separate, const std::vector<Link>& links) const {
  Calibration result = separate;
  for (Index g = 1; g < result.cols(); ++g) apply_link(design_, links[g], g, result);
  return result;
}

Vector Contrasts::differences(const Calibration& separate) const {
  const Calibration common = linked(separate, links_);
  return Vector::NullaryExpr(static_cast<Index>(rows_.size()), [&](Index r) {
    return common(place(rows_[r]), rows_[r].group) - common(place(rows_[r]), 0);
  });
}

Matrix Contrasts::covariance(const std::vector<Matrix>& by_group) const {
  const auto size = static_cast<Index>(rows_.size());
  return Matrix::NullaryExpr(size, size, [&](Index r, Index c) {
    const auto entry = [&](Index g) { return by_group[g](place(rows_[r]), place(rows_[c])); };
    return entry(0) + (rows_[r].group == rows_[c].group ? entry(rows_[r].group) : 0);
  });
}

// Stretching a group's scale moves each slope in proportion to it, and shifting it moves each
// intercept so. The slope is pooled over the groups: one group's noisy slope would flatten the fit.
Matrix Contrasts::link_predictors() const {
  const Calibration common = linked(fits_.estimate, links_);
  Matrix result = Matrix::Zero(static_cast<Index>(rows_.size()), link_terms());
  for (Index r = 0; r < result.rows(); ++r) {
    const auto [j, k, g] = rows_[r];
    const double slope = common.row(design_.items[j].offset).dot(group_shares_.row(j));
    result(r, 2 * (g - 1) + (k > 0 ? 1 : 0)) = k > 0 ? design_.items[j].steps(k) * slope : slope;
  }
  return result;
}

Vector Contrasts::response(const Calibration& separate) const {
  return inner(weighted_predictors_, differences(separate));
}

Contrasts::Start Contrasts::start_from(Index seed) const {
  const auto& own = regression_.blocks[seed];
  const auto predictors = link_predictors_.middleRows(own.first, own.size);
  const Matrix weighted = inner(item_precision_[seed], predictors);
  Matrix normal = inner(weighted, predictors);
  normal.diagonal().array() += kLinkRidge;
  const Vector link =
      Cholesky(normal).solve(inner(weighted, estimated_.segment(own.first, own.size)));
  const Vector residuals = estimated_ - link_predictors_.lazyProduct(link);
  Start start{Vector(regression_.optional_blocks()), 0};
  for (Index b = 0; b < start.misfit.size(); ++b) {
    const auto [first, size, price] = regression_.blocks[b];
    const auto residual = residuals.segment(first, size);
    start.misfit[b] = residual.dot(item_precision_[b].lazyProduct(residual)) / price;
    start.score += std::min(start.misfit[b], 1.0) * price;
  }
  return start;
}

std::vector<Link> Contrasts::links(const Stepwise& choice) const {
  const auto correction = choice.coefficients().tail(link_terms());
  std::vector<Link> result = links_;
  for (Index g = 1; g < design_.group_count(); ++g) {
    const double stretch = std::clamp(1 + correction[2 * (g - 1)], 0.3, 3.0);
    const double shift = std::clamp(correction[2 * (g - 1) + 1], -4.0, 4.0);
    result[g] = {links_[g].mean * stretch + shift, links_[g].sd * stretch};
  }
  return result;
}

ItemSet Contrasts::anchors(const Stepwise& choice) const {
  ItemSet result(design_.items.size(), false);
  for (std::size_t b = 0; b < comparable_.size(); ++b) result[comparable_[b]] = !choice.chosen()[b];
  return result;
}

// A freed item's differences are its regression coefficients, and an anchor's are 0. Each item's
// parameters then stay as close to all groups' as those differences allow.
Calibration Contrasts::constrain(const Calibration& separate, const Stepwise& choice) const {
  Calibration result = linked(separate, links(choice));
  Calibration gaps = Calibration::Zero(result.rows(), result.cols());
  for (Index b = 0; b < regression_.optional_blocks(); ++b) {
    const auto [first, size, price] = regression_.blocks[b];
    for (Index r = first; choice.chosen()[b] && r < first + size; ++r) {
      gaps(place(rows_[r]), rows_[r].group) = choice.coefficients()[r];
    }
  }
  for (const Index j : comparable_) {
    const Item& item = design_.items[j];
    for (Index row = item.offset; row < item.offset + item.categories; ++row) {
      const double reference = (result.row(row) - gaps.row(row)).dot(group_shares_.row(j));
      result.row(row) = gaps.row(row).array() + reference;
    }
  }
  return result;
}

}  // namespace difkit
