#include "link/posterior.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "dif/draws.h"
#include "link/chain.h"
#include "link/completion.h"

namespace difkit {
namespace {

double median(Vector x) {
  std::sort(x.data(), x.data() + x.size());
  return (x[(x.size() - 1) / 2] + x[x.size() / 2]) / 2;
}

Calibration corrected(const Design& design, Completion::Parameters parameters) {
  constexpr double kNarrowest = 0.1;
  const auto [stretch, shift] = parameters.correction;
  apply_link(design, {shift, std::max(1 + stretch, kNarrowest)}, &parameters.calibration(0, 1));
  return_to_domain(design, parameters.calibration);
  return std::move(parameters.calibration);
}

// The correction that gives the focal group the median of its drawn means, and of its SDs.
Correction median_correction(const Expansion& expansion, const Matrix& focal) {
  const double factor =
      std::exp(median(focal.row(expansion.design.log_sd_row()))) / expansion.working.sd;
  return {factor - 1,
          median(focal.row(expansion.design.mean_row())) - factor * expansion.working.mean};
}

void describe_items(const Expansion& expansion, const LinkChain& chain, Correction correction,
                    const Vector& fair, LinkPosterior& result) {
  const Vector none =
      Vector::Constant(expansion.design.item_count(), std::numeric_limits<double>::quiet_NaN());
  result.fair = result.item_mean = result.item_error = none;
  for (Index i = 0; i < fair.size(); ++i) {
    const Index j = expansion.contrasts[i].item;
    const Quadratic own = chain.if_fair(i);
    const double precision = own.curvature.shift + 1e-9;
    result.fair[j] = fair[i];
    result.item_mean[j] = (own.slope.shift - own.cross * correction.stretch) / precision +
                          (1 + correction.stretch) * expansion.working.mean;
    result.item_error[j] = 1 / std::sqrt(precision);
  }
}

}  // namespace

LinkPosterior link_posterior(Study study, const LinkSettings& settings, Executor& executor) {
  executor.expect(settings.draws);
  const Expansion expansion(std::move(study), settings.order, settings.search, executor);
  const Design& design = expansion.design;
  const Completion completion(expansion, settings.order, executor);
  LinkChain chain(expansion, settings.seed, executor);

  LinkPosterior result;
  result.converged = expansion.converged && !completion.singular();
  result.nodes = expansion.nodes;
  result.spread.resize(settings.draws);
  std::vector<Vector> differences;
  differences.reserve(settings.draws);
  Vector fair = Vector::Zero(static_cast<Index>(expansion.contrasts.size()));
  for (Index draw = 0; draw < settings.draws; ++draw) {
    executor.checkpoint();
    result.spread[draw] = chain.advance().spread;
    LinkChain::Items items = chain.draw_items();
    for (Index i = 0; i < fair.size(); ++i) fair[i] += items.fair[i] ? 1 : 0;
    differences.push_back(std::move(items.differences));
    executor.advance();
  }

  result.reference.resize(design.rows(), settings.draws);
  result.focal.resize(design.rows(), settings.draws);
  const auto batch = [&](Index first, Index last) {
    for (Index draw = first; draw < last; ++draw) {
      RandomStream random(settings.seed, draw + 1);
      const Calibration drawn = corrected(design, completion.draw(differences[draw], random));
      result.reference.col(draw) = drawn.col(0);
      result.focal.col(draw) = drawn.col(1);
    }
  };
  in_batches(settings.draws, batch, executor);

  const auto draws = static_cast<double>(settings.draws);
  Vector mean = Vector::Zero(differences[0].size());
  for (const Vector& drawn : differences) mean += drawn / draws;
  const Correction correction = median_correction(expansion, result.focal);
  result.centre = corrected(design, {completion.expected(mean).calibration, correction});
  describe_items(expansion, chain, correction, fair / draws, result);
  return result;
}

}  // namespace difkit
