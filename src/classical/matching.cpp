#include "classical/matching.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace difkit::classical {
namespace {

constexpr double kLeastSteps = 40;  // Into which the range of prorated scores is rounded.
constexpr int kBands = 100;

// A total says more about one answer the fewer it holds, so people are compared only if each answer
// has nearly the same share in their totals. Short tests get a band for every number of answers.
std::vector<int> bands_by_answers(int items) {
  std::vector<int> bands(items + 1);
  for (int answers = 1; answers <= items; ++answers) {
    bands[answers] = kBands * (items - answers) / (items * answers);
  }
  return bands;
}

}  // namespace

Matching::Matching(const Answers& answers, int focal, const std::vector<ScoredItem>& items,
                   const std::vector<bool>& anchors, Executor& executor)
    : answers_(answers), items_(items), is_anchor_(anchors) {
  for (std::uint32_t i = 0; i < answers.rows; ++i) {
    if (answers.group[i] == 1 || answers.group[i] == focal) rows_.push_back(i);
  }
  answered_.resize(rows_.size());
  for (std::size_t j = 0; j < items_.size(); ++j) {
    if (!anchors[j]) continue;
    executor.checkpoint();
    const auto added = sums_by_code(items_[j]);
    const std::uint8_t* codes = column(j);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      answered_[i] = answered_[i] + added[codes[rows_[i]]];
    }
    anchors_ = anchors_ + added[0];
  }
  on_anchors_ = stratify(column(0), {});
}

std::array<Matching::Sums, 256> Matching::sums_by_code(const ScoredItem& item) {
  std::array<Sums, 256> sums;
  for (std::size_t k = 0; k < item.scores.size(); ++k) {
    sums[k] = {item.scores[k], item.mean, item.scores.back(), 1};
  }
  return sums;
}

// Someone who lies part of the way from the answered items' mean to their floor or ceiling is put
// as far on the whole set. Unlike a plain share, this allows for how hard the skipped items are.
double Matching::prorate(const Sums& answered, const Sums& all) {
  if (answered.items == all.items) return answered.score;
  if (answered.score == answered.mean) return all.mean;
  if (answered.score < answered.mean) return all.mean * answered.score / answered.mean;
  const double lacking = (answered.range - answered.score) / (answered.range - answered.mean);
  return all.range - lacking * (all.range - all.mean);
}

// `added` gives what each code in `column` adds to the anchors' sums.
Matching::Strata Matching::stratify(const std::uint8_t* column,
                                    const std::array<Sums, 256>& added) const {
  const Sums all = anchors_ + added[0];
  const double steps = std::ceil(kLeastSteps / std::max(all.range, 1.0));  // In each point.
  const std::vector<int> bands = bands_by_answers(static_cast<int>(all.items));
  Strata strata;
  strata.of_person.reserve(rows_.size());
  std::unordered_map<std::int64_t, std::uint32_t> numbers;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const Sums answered = answered_[i] + added[column[rows_[i]]];
    const std::int64_t step = std::lrint(steps * prorate(answered, all));
    const std::int64_t band = bands[static_cast<std::size_t>(answered.items)];
    const auto [place, is_new] =
        numbers.try_emplace(step * (kBands + 1) + band, strata.list.size());
    if (is_new) strata.list.push_back({step / steps, 1 + all.items * band / kBands});
    strata.of_person.push_back(place->second);
  }
  return strata;
}

MatchedTable Matching::tabulate(std::size_t item) const {
  const ScoredItem& studied = items_[item];
  const std::uint8_t* codes = column(item);
  const Strata own = is_anchor_[item] ? Strata() : stratify(codes, sums_by_code(studied));
  const Strata& strata = is_anchor_[item] ? on_anchors_ : own;
  const std::size_t categories = studied.scores.size();
  MatchedTable table{strata.list,
                     studied.scores,
                     std::vector<double>(2 * strata.list.size() * categories),
                     answers_.sampling ? &*answers_.sampling : nullptr,
                     {}};
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const std::uint32_t row = rows_[i];
    if (codes[row] >= categories) continue;
    const Side side = answers_.group[row] == 1 ? kReference : kFocal;
    const std::size_t cell =
        (2 * std::size_t{strata.of_person[i]} + side) * categories + codes[row];
    table.people[cell] += answers_.counts != nullptr ? answers_.counts[row] : 1;
    if (table.sampling != nullptr) table.members.push_back({row, cell});
  }
  return table;
}

double rest_correlation(const MatchedTable& table) {
  double n = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
  for (std::size_t s = 0; s < table.strata.size(); ++s) {
    for (std::size_t k = 0; k < table.scores.size(); ++k) {
      const double people = table.row(s, kReference)[k] + table.row(s, kFocal)[k];
      const double own = table.scores[k];
      const double rest = table.strata[s].score - table.strata[s].stretch * own;
      n += people;
      x += people * own;
      y += people * rest;
      xx += people * own * own;
      yy += people * rest * rest;
      xy += people * own * rest;
    }
  }
  const double spread = (n * xx - x * x) * (n * yy - y * y);
  return spread > 0 ? (n * xy - x * y) / std::sqrt(spread) : 0;
}

}  // namespace difkit::classical
