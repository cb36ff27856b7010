#include "irt/stratum.h"

#include <algorithm>
#include <numeric>

namespace difkit {

Stratum::Stratum(const Design& design, const Sample& sample, const Grid& grid,
                 const Density& density, const Matrix& columns, bool scored)
    : design_(design), sample_(sample), density_(density), columns_(columns) {
  for (Index s = 0; s < design.subscale_count(); ++s) {
    blocks.emplace_back(design, design.subscales[s], grid.nodes, grid.specific[s], scored);
  }
  for (Index j = 0; j < design.item_count(); ++j) {
    if (design.items[j].in_subscale()) continue;
    blocks.emplace_back(design, std::vector<Index>{j}, grid.nodes, no_factor_, scored);
  }
}

std::vector<std::vector<Index>> Stratum::split(Span slice) const {
  const auto before = [&](Index left, Index right) {
    const double* x = sample_.covariates.data() + left * design_.covariates;
    const double* y = sample_.covariates.data() + right * design_.covariates;
    return std::lexicographical_compare(x, x + design_.covariates, y, y + design_.covariates);
  };
  std::vector<Index> order(slice.size);
  std::iota(order.begin(), order.end(), slice.first);
  std::stable_sort(order.begin(), order.end(), before);
  std::vector<std::vector<Index>> strata;
  for (const Index pattern : order) {
    if (strata.empty() || before(strata.back()[0], pattern)) strata.emplace_back();
    strata.back().push_back(pattern);
  }
  return strata;
}

// Block by block, so that each one's tables stay in the cache.
void Stratum::load(const std::vector<Index>& patterns) {
  sum_columns(columns_, sample_.covariates.col(patterns[0]), column_);
  const Vector own = own_parameters(design_, column_);
  answers_.resize(std::max(answers_.size(), patterns.size()));
  for (std::size_t k = 0; k < patterns.size(); ++k) sample_.read_answers(patterns[k], answers_[k]);
  parts_.resize(patterns.size() * blocks.size());
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    blocks[b].load(own);
    for (std::size_t k = 0; k < patterns.size(); ++k) {
      parts_[k * blocks.size() + b] = blocks[b].find(answers_[k]);
    }
  }
}

}  // namespace difkit
