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
  for (Index g = 1; g < design.group_count(); ++g) {
    const auto [stretch, shift] = parameters.corrections[g];
    apply_link(design, {shift, std::max(1 + stretch, kNarrowest)}, &parameters.calibration(0, g));
  }
  return std::move(parameters.calibration);
}

// The correction that gives a column the median of its drawn means, and of its SDs.
Correction median_correction(const Expansion& expansion, const Matrix& draws, Index column) {
  const Design& design = expansion.design;
  const Link working = link_of(design, expansion.working.col(column));
  const double factor = std::exp(median(draws.row(design.log_sd_row))) / working.sd;
  return {factor - 1, median(draws.row(design.mean_row)) - factor * working.mean};
}

// One column's chain, run to its end.
struct ChainDraws {
  Vector spread;
  Matrix differences;  // A column per draw.
  Vector fair;         // Per contrast: the share of draws.
  std::vector<Quadratic> if_fair;
};

ChainDraws run_chain(const Expansion& expansion, Index column, const LinkSettings& settings,
                     Executor& executor) {
  const std::vector<ContrastEstimate> estimates =
      estimate_contrasts(expansion, column, settings.freedom);
  LinkChain chain(expansion.contrasts[column], estimates,
                  shared_errors(expansion, column, estimates), settings.seed + column - 1,
                  executor);
  const auto contrasts = static_cast<Index>(expansion.contrasts[column].size());
  ChainDraws result{Vector(settings.draws()), {}, Vector::Zero(contrasts), {}};
  for (Index draw = 0; draw < settings.draws(); ++draw) {
    executor.checkpoint();
    result.spread[draw] = chain.advance().spread;
    const LinkChain::Items items = chain.draw_items();
    for (Index i = 0; i < contrasts; ++i) result.fair[i] += items.fair[i] ? 1 : 0;
    result.differences.resize(items.differences.size(), settings.draws());
    result.differences.col(draw) = items.differences;
    executor.advance();
  }
  result.fair /= static_cast<double>(settings.draws());
  for (Index i = 0; i < contrasts; ++i) result.if_fair.push_back(chain.if_fair(i));
  return result;
}

Matrix all_differences(const std::vector<ChainDraws>& chains, Index draws) {
  Index rows = 0;
  for (const ChainDraws& chain : chains) rows += chain.differences.rows();
  Matrix result(rows, draws);
  for (Index c = static_cast<Index>(chains.size()) - 1; c > 0; --c) {
    rows -= chains[c].differences.rows();
    result.middleRows(rows, chains[c].differences.rows()) = chains[c].differences;
  }
  return result;
}

LinkEvidence describe_items(const Expansion& expansion, Index column, const ChainDraws& chain,
                            Correction correction) {
  const Vector none =
      Vector::Constant(expansion.design.item_count(), std::numeric_limits<double>::quiet_NaN());
  const double working = expansion.working(expansion.design.mean_row, column);
  LinkEvidence result{chain.spread, none, none, none};
  for (Index i = 0; i < chain.fair.size(); ++i) {
    const Index j = expansion.contrasts[column][i].item;
    const Quadratic& own = chain.if_fair[i];
    const double precision = own.curvature.shift + 1e-9;
    result.fair[j] = chain.fair[i];
    result.item_mean[j] = (own.slope.shift - own.cross * correction.stretch) / precision +
                          (1 + correction.stretch) * working;
    result.item_error[j] = 1 / std::sqrt(precision);
  }
  return result;
}

}  // namespace

LinkPosterior link_posterior(Study study, const LinkSettings& settings, Executor& executor) {
  executor.expect(settings.draws() * (study.design.columns() - 1));
  const Expansion expansion(std::move(study), settings.order, settings.search, executor);
  const Design& design = expansion.design;
  const Completion completion(expansion, settings.order, executor);
  std::vector<ChainDraws> chains(design.columns());
  executor.for_each(chains.size() - 1, [&](std::size_t k) {
    chains[k + 1] = run_chain(expansion, static_cast<Index>(k) + 1, settings, executor);
  });
  const Matrix differences = all_differences(chains, settings.draws());

  const auto complete = [&](Index draw) {
    RandomStream random(settings.seed, draw + 1);
    return corrected(design, completion.draw(differences.col(draw), settings.scales[draw], random));
  };
  LinkPosterior result{expansion.converged && !completion.singular(),
                       expansion.nodes,
                       {},
                       draw_calibrations(design, settings.draws(), complete, executor),
                       std::vector<LinkEvidence>(design.columns())};
  Completion::Parameters centre = completion.expected(differences.rowwise().mean());
  for (Index column = 1; column < design.columns(); ++column) {
    const Correction correction = median_correction(expansion, result.draws[column], column);
    if (column < design.group_count()) centre.corrections[column] = correction;
    result.evidence[column] = describe_items(expansion, column, chains[column], correction);
  }
  result.centre = corrected(design, std::move(centre));
  return_to_domain(design, result.centre);
  return result;
}

}  // namespace difkit
