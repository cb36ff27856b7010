#include "irt/penalties.h"

#include <cmath>

namespace difkit {
namespace {

constexpr double kShapeRidge = 4;

// So weak that it only settles what the answers leave open, such as how two subscales share the
// trait.
constexpr double kSpecificRidge = 0.08;

double beyond(double x, double bound) {
  return std::abs(x) < bound ? 0 : x - std::copysign(bound, x);
}

class Penalties {
 public:
  Penalties(const Matrix& columns, double unit, GroupTerms& terms)
      : columns_(columns), unit_(unit), terms_(terms) {}

  void toward(double centre, double strength, Index entry) {
    const double distance = columns_(entry) - centre;
    terms_.value -= unit_ * strength * distance * distance / 2;
    terms_.gradient[entry] -= unit_ * strength * distance;
    add_curvature(entry, entry, strength, 0);
  }

  void within(double bound, Index entry) {
    const double excess = beyond(columns_(entry), bound);
    if (excess != 0) toward(columns_(entry) - excess, 1, entry);
  }

  // The bound is on the slope times the SD.
  void bound_slope(Index slope, Index log_sd) {
    const double sd = std::exp(columns_(log_sd));
    const double own = columns_(slope) * sd;
    const double excess = beyond(own, kSlopeBound);
    if (excess == 0) return;
    terms_.value -= unit_ * excess * excess / 2;
    terms_.gradient[slope] -= unit_ * excess * sd;
    terms_.gradient[log_sd] -= unit_ * excess * own;
    add_curvature(slope, slope, sd * sd, 0);
    add_curvature(slope, log_sd, sd * own, excess * sd);
    add_curvature(log_sd, slope, sd * own, excess * sd);
    add_curvature(log_sd, log_sd, own * own, excess * own);
  }

 private:
  // The sandwich takes only the part that is a product of first derivatives.
  void add_curvature(Index row, Index column, double product, double rest) {
    if (terms_.information.size() > 0) terms_.information(row, column) += unit_ * (product + rest);
    if (terms_.score_variance.size() > 0) {
      terms_.score_variance(row, column) += unit_ * unit_ * product;
    }
  }

  const Matrix& columns_;
  double unit_;
  GroupTerms& terms_;
};

// A parameter that groups share has one prior.
bool is_first_with(const ParameterMap& map, Index row, Index group) {
  const int free = map.index()(row, group);
  return free != ParameterMap::kFixed && (map.index().row(row).head(group).array() != free).all();
}

}  // namespace

void penalise(const Design& design, const ParameterMap& map, Index group, const Matrix& columns,
              double unit, GroupTerms& terms) {
  Penalties penalties(columns, unit, terms);
  for (const Item& item : design.items) {
    penalties.bound_slope(item.slope_row(), design.log_sd_row);
    for (Index k = 0; k < item.guessing_rows().size; ++k) {
      if (!is_first_with(map, item.guessing_rows()[k], group)) continue;
      penalties.toward(kGuessingMean, 1 / (kGuessingSd * kGuessingSd), item.guessing_rows()[k]);
    }
    if (item.in_subscale() && is_first_with(map, item.specific_row(), group)) {
      penalties.toward(0, kSpecificRidge, item.specific_row());
      penalties.within(kSpecificBound, item.specific_row());
    }
  }
  for (Index k = 0; k < design.shape_rows.size; ++k) {
    penalties.toward(0, kShapeRidge, design.shape_rows[k]);
  }
  // The covariates' columns are the same in every group, so the reference bears their penalties.
  for (Index c = 0; c < (group == 0 ? columns.cols() : 1); ++c) {
    const Span column{c * design.rows, design.rows};
    penalties.within(kMeanBound, column[design.mean_row]);
    penalties.within(kLogSdBound, column[design.log_sd_row]);
    for (Index j = 0; c > 0 && j < design.item_count(); ++j) {
      penalties.within(kEffectBound, column[design.items[j].slope_row()]);
      penalties.within(kEffectBound, column[design.items[j].intercept_rows().first]);
    }
  }
}

}  // namespace difkit
