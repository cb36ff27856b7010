#include "dimension/correlations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "dimension/components.h"
#include "dimension/indicators.h"
#include "numeric/random.h"

namespace difkit::dimension {
namespace {

// Larger samples are shuffled at this size, and their chance correlations scaled down.
constexpr double kMostShuffled = 50000;
// More degrees of freedom would not change the shape of the clusters' chance correlations.
constexpr std::size_t kMostClusters = 500;
constexpr double kRootTwoPi = 2.5066282746310002;

// Rows that each stand for the same number of people.
struct Layer {
  double people;
  std::vector<Indicators> items;
};

// No answer is the category after the last.
std::array<std::size_t, 256> categories_by_code(const Margin& item) {
  std::array<std::size_t, 256> category_of{};
  category_of.fill(item.codes.size());
  for (std::size_t k = 0; k < item.codes.size(); ++k) category_of[item.codes[k]] = k;
  return category_of;
}

Indicators indicate(const std::uint8_t* column, const std::vector<std::uint32_t>& rows,
                    const Margin& item) {
  const auto category_of = categories_by_code(item);
  Indicators result(rows.size(), item.codes.size(), item.codes.size());
  for (std::size_t i = 0; i < rows.size(); ++i) result.move(i, category_of[column[rows[i]]]);
  return result;
}

// A row joins one layer for each binary digit of its count, so that no row is expanded.
std::vector<Layer> layer_rows(const std::uint8_t* codes, std::size_t rows,
                              const std::vector<double>& counts, const std::vector<Margin>& items,
                              Executor& executor) {
  const double most = counts.empty() ? 1 : *std::max_element(counts.begin(), counts.end());
  std::vector<Layer> layers;
  for (std::uint64_t digit = 1; static_cast<double>(digit) <= most; digit *= 2) {
    std::vector<std::uint32_t> members;
    for (std::uint32_t i = 0; i < rows; ++i) {
      if (counts.empty() || (static_cast<std::uint64_t>(counts[i]) & digit)) members.push_back(i);
    }
    layers.push_back({static_cast<double>(digit), {}});
    for (std::size_t j = 0; j < items.size(); ++j) {
      executor.checkpoint();
      layers.back().items.push_back(indicate(codes + j * rows, members, items[j]));
    }
  }
  return layers;
}

// Two items' answers: a row-major table, and how many people it is worth.
struct PairTable {
  std::vector<double> cells;
  double people;
};

template <typename Tabulate>
Correlations correlate_pairs(const std::vector<Margin>& items, const Tabulate& tabulate,
                             Executor& executor) {
  const std::size_t size = items.size();
  Correlations result(size);
  executor.for_each(size, [&](std::size_t j) {
    for (std::size_t k = 0; k < j; ++k) {
      auto [table, people] = tabulate(j, k);
      const double per_weight = people / std::accumulate(table.begin(), table.end(), 0.0);
      const auto estimate = polychoric(std::move(table), items[j].thresholds, items[k].thresholds);
      if (!estimate) continue;
      for (const std::size_t cell : {j * size + k, k * size + j}) {
        result.values[cell] = estimate->correlation;
        result.people[cell] = people;
        result.precision[cell] = estimate->precision * per_weight;
        result.filled[cell] = estimate->filled_empty_cell;
      }
    }
    executor.advance(j);
  });
  return result;
}

Correlations correlate_layers(const std::vector<Layer>& layers, const std::vector<Margin>& items,
                              Executor& executor) {
  const auto tabulate = [&](std::size_t j, std::size_t k) {
    std::vector<double> table(items[j].codes.size() * items[k].codes.size());
    for (const Layer& layer : layers) layer.items[j].tabulate(layer.items[k], layer.people, table);
    const double people = std::accumulate(table.begin(), table.end(), 0.0);
    return PairTable{std::move(table), people};
  };
  return correlate_pairs(items, tabulate, executor);
}

// For each cell of a table, the product of the two categories' distances from their means, less the
// mean of that product: a person's influence on the covariance.
std::vector<double> centred_products(const std::vector<double>& table, Index columns) {
  const Index rows = static_cast<Index>(table.size()) / columns;
  const Matrix shares =
      Matrix::Map(table.data(), columns, rows) / std::accumulate(table.begin(), table.end(), 0.0);
  const auto distances = [](const Vector& margin) -> Vector {
    const Vector ranks = Vector::LinSpaced(margin.size(), 1, static_cast<double>(margin.size()));
    return ranks.array() - ranks.dot(margin);
  };
  Matrix products = outer(distances(shares.rowwise().sum()), distances(shares.colwise().sum()));
  products.array() -= products.cwiseProduct(shares).sum();
  return {products.data(), products.data() + products.size()};
}

// `cell_of` gives a row's cell, which is past the table if the row lacks either answer.
template <typename CellOf>
PairTable tabulate_weighted(const survey::Sampling& sampling, std::size_t rows, std::size_t columns,
                            const CellOf& cell_of) {
  std::vector<double> table(rows * columns);
  for (std::size_t i = 0; i < sampling.weight.size(); ++i) {
    if (const std::size_t cell = cell_of(i); cell < table.size()) table[cell] += sampling.weight[i];
  }
  const std::vector<double> products = centred_products(table, static_cast<Index>(columns));
  survey::Totals totals(sampling, 1);
  for (std::size_t i = 0; i < sampling.weight.size(); ++i) {
    if (const std::size_t cell = cell_of(i); cell < table.size()) totals.add(i, &products[cell]);
  }
  double weight = 0, simple_variance = 0;
  for (std::size_t cell = 0; cell < table.size(); ++cell) {
    weight += table[cell];
    simple_variance += table[cell] * products[cell] * products[cell];
  }
  const double effective = weight * simple_variance / totals.covariance()(0, 0);
  return {std::move(table), std::isnormal(effective) ? effective : weight};
}

// The rows in each category, then those with no answer, when `rows` stand for `people`.
std::vector<std::size_t> apportion(const Margin& item, double people, std::size_t rows) {
  std::vector<std::size_t> sizes;
  double running = 0;
  std::size_t placed = 0;
  for (const double answers : item.people) {
    running += answers;
    sizes.push_back(std::llround(running / people * static_cast<double>(rows)) - placed);
    placed += sizes.back();
  }
  sizes.push_back(rows - placed);
  return sizes;
}

// A partial shuffle of `rows`: those left over are the commonest category's.
Indicators shuffle(const Margin& item, double people, std::vector<std::uint32_t>& rows,
                   RandomStream& random) {
  const std::vector<std::size_t> sizes = apportion(item, people, rows.size());
  const std::size_t commonest = std::max_element(sizes.begin(), sizes.end()) - sizes.begin();
  Indicators result(rows.size(), item.codes.size(), commonest);
  auto left = static_cast<std::uint32_t>(rows.size());
  for (std::size_t k = 0; k < sizes.size(); ++k) {
    if (k == commonest) continue;
    for (std::size_t i = 0; i < sizes[k]; ++i, --left) {
      std::swap(rows[left - 1], rows[random.below(left)]);
      result.move(rows[left - 1], k);
    }
  }
  return result;
}

// The share of its normal variable's variance that an item's categories keep. Between unrelated
// items, a polychoric correlation's variance is 1 over their two shares and the people.
double kept_variance(const Thresholds& item) {
  double total = 0, last_density = 0, last_below = 0;
  for (std::size_t k = 0; k <= item.at.size(); ++k) {
    const bool top = k == item.at.size();
    const double density = top ? 0 : std::exp(-item.at[k] * item.at[k] / 2) / kRootTwoPi;
    const double below = top ? 1 : item.below[k];
    if (below > last_below) total += std::pow(density - last_density, 2) / (below - last_below);
    last_density = density;
    last_below = below;
  }
  return total;
}

// Chance correlations among `clusters` clusters, each scaled to the variance of one person's
// polychoric correlation. Among few clusters they line up, which raises the first eigenvalue more
// than their variance alone would.
Matrix cluster_chance(const std::vector<Margin>& items, std::size_t clusters,
                      RandomStream& random) {
  Matrix effects(items.size(), std::min(clusters, kMostClusters));
  std::generate_n(effects.data(), effects.size(), [&] { return random.normal(); });
  for (Index j = 0; j < effects.rows(); ++j) {
    effects.row(j) /= effects.row(j).norm() * std::sqrt(kept_variance(items[j].thresholds));
  }
  return gram(effects) * std::sqrt(static_cast<double>(effects.cols()));
}

std::size_t count_pairs(const std::vector<Margin>& items) {
  return items.size() * (items.size() - 1) / 2;
}

}  // namespace

Correlations::Correlations(std::size_t items)
    : values(items * items),
      people(items * items),
      precision(items * items),
      filled(items * items) {
  for (std::size_t j = 0; j < items; ++j) values[j * items + j] = 1;
}

Correlations correlate(const std::uint8_t* codes, std::size_t rows,
                       const std::vector<double>& counts, const std::vector<Margin>& items,
                       Executor& executor) {
  executor.expect(count_pairs(items));
  return correlate_layers(layer_rows(codes, rows, counts, items, executor), items, executor);
}

Correlations correlate(const std::uint8_t* codes, const survey::Sampling& sampling,
                       const std::vector<Margin>& items, Executor& executor) {
  executor.expect(count_pairs(items));
  const std::size_t people = sampling.weight.size();
  const auto tabulate = [&](std::size_t j, std::size_t k) {
    executor.checkpoint();
    const auto row_of = categories_by_code(items[j]), column_of = categories_by_code(items[k]);
    const std::size_t rows = items[j].codes.size(), columns = items[k].codes.size();
    return tabulate_weighted(sampling, rows, columns, [&](std::size_t i) {
      const std::size_t column = column_of[codes[k * people + i]];
      return column < columns ? row_of[codes[j * people + i]] * columns + column : rows * columns;
    });
  };
  return correlate_pairs(items, tabulate, executor);
}

std::vector<double> chance_eigenvalues(const std::vector<Margin>& items, double people,
                                       const std::vector<double>& pair_people,
                                       std::size_t design_df, std::size_t replications,
                                       std::uint64_t seed, Executor& executor) {
  std::vector<double> result(replications * items.size());
  executor.expect(replications * count_pairs(items));
  executor.for_each(replications, [&](std::size_t replication) {
    RandomStream random(seed, replication);
    std::vector<std::uint32_t> rows(static_cast<std::size_t>(std::min(people, kMostShuffled)));
    std::iota(rows.begin(), rows.end(), 0);
    std::vector<Layer> layers(1, {1, {}});
    for (const Margin& item : items) layers[0].items.push_back(shuffle(item, people, rows, random));
    Correlations chance = correlate_layers(layers, items, executor);
    const Matrix clustered = design_df > 0 ? cluster_chance(items, design_df, random) : Matrix();
    // A chance correlation's spread must be that of the people who really answered the pair.
    // Shuffling changes their number when answers are missing in blocks. Under a design, the
    // clusters supply the variance that exceeds that of independent people.
    for (std::size_t cell = 0; cell < chance.values.size(); ++cell) {
      if (chance.people[cell] == 0) continue;
      const double answered = chance.people[cell] * people / static_cast<double>(rows.size());
      const double alone =
          design_df > 0 ? std::max(answered, pair_people[cell]) : pair_people[cell];
      chance.values[cell] *= std::sqrt(chance.people[cell] / alone);
      if (alone > pair_people[cell]) {
        chance.values[cell] +=
            clustered.data()[cell] * std::sqrt(1 / pair_people[cell] - 1 / alone);
      }
    }
    const std::vector<double> values = eigenvalues(chance.values, items.size());
    std::copy(values.begin(), values.end(), &result[replication * items.size()]);
  });
  return result;
}

}  // namespace difkit::dimension
