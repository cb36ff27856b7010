#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "numeric/executor.h"
#include "survey/totals.h"

namespace difkit::classical {

struct ScoredItem {
  std::vector<double> scores;  // Of each category, ascending from 0.
  double mean;
};

// People by items, column by column, in memory that the caller owns.
struct Answers {
  const std::uint8_t* codes;  // A code past the item's last category means no answer.
  const int* group;           // From 1, which is the reference.
  const double* counts;       // Weighted, if people are. Null when each row is one person.
  std::size_t rows;
  std::optional<survey::Sampling> sampling;  // None for a simple random sample.
};

// People who have the same score, from about as many answers.
struct Stratum {
  double score;    // As if they had answered all the matching items.
  double stretch;  // Those items over the ones answered, roughly: the weight of each answer.
};

enum Side : std::size_t { kReference, kFocal };

// A row of the answers, and its place in a table's `people`.
struct Member {
  std::size_t row, cell;
};

// The people who answered one item, by stratum, side and category.
struct MatchedTable {
  std::vector<Stratum> strata;
  std::vector<double> scores;
  std::vector<double> people;
  const survey::Sampling* sampling;  // Null for a simple random sample, which lists no members.
  std::vector<Member> members;

  std::size_t first_cell(std::size_t stratum, Side side) const {
    return (2 * stratum + side) * scores.size();
  }
  std::size_t stratum_of(std::size_t cell) const { return cell / (2 * scores.size()); }
  const double* row(std::size_t stratum, Side side) const {
    return &people[first_cell(stratum, side)];
  }
};

// The reference group and one focal group, matched on the anchors and the item under study.
class Matching {
 public:
  Matching(const Answers& answers, int focal, const std::vector<ScoredItem>& items,
           const std::vector<bool>& anchors, Executor& executor);

  MatchedTable tabulate(std::size_t item) const;

 private:
  // Sums over a set of items.
  struct Sums {
    double score = 0, mean = 0, range = 0, items = 0;

    Sums operator+(const Sums& other) const {
      return {score + other.score, mean + other.mean, range + other.range, items + other.items};
    }
  };

  struct Strata {
    std::vector<Stratum> list;
    std::vector<std::uint32_t> of_person;
  };

  static std::array<Sums, 256> sums_by_code(const ScoredItem& item);
  static double prorate(const Sums& answered, const Sums& all);
  Strata stratify(const std::uint8_t* column, const std::array<Sums, 256>& added) const;
  const std::uint8_t* column(std::size_t item) const {
    return answers_.codes + item * answers_.rows;
  }

  const Answers& answers_;
  const std::vector<ScoredItem>& items_;
  std::vector<bool> is_anchor_;
  std::vector<std::uint32_t> rows_;
  Sums anchors_;
  std::vector<Sums> answered_;  // Over the anchors that each person answered.
  Strata on_anchors_;
};

// The correlation of the item with the rest of the matching score, or 0 if either is constant.
double rest_correlation(const MatchedTable& table);

}  // namespace difkit::classical
