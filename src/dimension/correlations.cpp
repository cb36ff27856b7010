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

// Rows that each stand for the same number of people.
struct Layer {
  double people;
  std::vector<Indicators> items;
};

Indicators indicate(const std::uint8_t* column, const std::vector<std::uint32_t>& rows,
                    const Margin& item) {
  const std::size_t no_answer = item.codes.size();
  std::array<std::size_t, 256> category_of{};
  category_of.fill(no_answer);
  for (std::size_t k = 0; k < item.codes.size(); ++k) category_of[item.codes[k]] = k;
  Indicators result(rows.size(), item.codes.size(), no_answer);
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

Correlations correlate_layers(const std::vector<Layer>& layers, const std::vector<Margin>& items,
                              Executor& executor) {
  const std::size_t size = items.size();
  Correlations result(size);
  executor.for_each(size, [&](std::size_t j) {
    for (std::size_t k = 0; k < j; ++k) {
      std::vector<double> table(items[j].codes.size() * items[k].codes.size());
      for (const Layer& layer : layers)
        layer.items[j].tabulate(layer.items[k], layer.people, table);
      const double people = std::accumulate(table.begin(), table.end(), 0.0);
      const auto estimate = polychoric(std::move(table), items[j].thresholds, items[k].thresholds);
      if (!estimate) continue;
      for (const std::size_t cell : {j * size + k, k * size + j}) {
        result.values[cell] = estimate->correlation;
        result.people[cell] = people;
        result.filled[cell] = estimate->filled_empty_cell;
      }
    }
    executor.advance(j);
  });
  return result;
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

std::size_t count_pairs(const std::vector<Margin>& items) {
  return items.size() * (items.size() - 1) / 2;
}

}  // namespace

Correlations::Correlations(std::size_t items)
    : values(items * items), people(items * items), filled(items * items) {
  for (std::size_t j = 0; j < items; ++j) values[j * items + j] = 1;
}

Correlations correlate(const std::uint8_t* codes, std::size_t rows,
                       const std::vector<double>& counts, const std::vector<Margin>& items,
                       Executor& executor) {
  executor.expect(count_pairs(items));
  return correlate_layers(layer_rows(codes, rows, counts, items, executor), items, executor);
}

std::vector<double> chance_eigenvalues(const std::vector<Margin>& items, double people,
                                       const std::vector<double>& pair_people,
                                       std::size_t replications, std::uint64_t seed,
                                       Executor& executor) {
  std::vector<double> result(replications * items.size());
  executor.expect(replications * count_pairs(items));
  executor.for_each(replications, [&](std::size_t replication) {
    RandomStream random(seed, replication);
    std::vector<std::uint32_t> rows(static_cast<std::size_t>(std::min(people, kMostShuffled)));
    std::iota(rows.begin(), rows.end(), 0);
    std::vector<Layer> layers(1, {1, {}});
    for (const Margin& item : items) layers[0].items.push_back(shuffle(item, people, rows, random));
    Correlations chance = correlate_layers(layers, items, executor);
    // A chance correlation's spread must be that of the people who really answered the pair.
    // Shuffling changes their number when answers are missing in blocks.
    for (std::size_t cell = 0; cell < chance.values.size(); ++cell) {
      if (chance.people[cell] == 0) continue;
      chance.values[cell] *= std::sqrt(chance.people[cell] / pair_people[cell]);
    }
    const std::vector<double> values = eigenvalues(chance.values, items.size());
    std::copy(values.begin(), values.end(), &result[replication * items.size()]);
  });
  return result;
}

}  // namespace difkit::dimension
