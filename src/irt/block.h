#pragma once

#include <utility>
#include <vector>

#include "irt/specific.h"

namespace difkit {

// Shares of a posterior that derivatives can do without.
constexpr double kSmallForGradient = 1e-11;
constexpr double kSmallForInformation = 1e-8;

// A subscale, or one item that is in none. Given the trait, blocks are independent, so each acts as
// one item whose answers are the patterns of its own (Gibbons and Hedeker 1992). Each such pattern
// is integrated once, however many people gave it.
class Block {
 public:
  // All that it takes must outlive it. `scored` is for those who need scores() and the information.
  Block(const Layout& layout, std::vector<Index> items, const Vector& theta,
        const SpecificGrid& grid, bool scored);

  // Takes a column on its own scale, and forgets all patterns.
  void load(const Vector& own);

  // The place of the block's part of someone's answers.
  Index find(const std::vector<Index>& answers);

  // At each trait level, a pattern's chance over exp(log_scale()).
  const double* likelihood(Index pattern) const { return &likelihoods_[pattern * levels_]; }
  double log_scale(Index pattern) const { return log_scales_[pattern]; }

  // The rows on which a pattern depends, and a column for each: the score at each trait level.
  Span places(Index pattern) const { return patterns_[pattern].places; }
  Index row(Index place) const { return rows_[place]; }
  const double* scores(Index place) const { return &scores_[place * levels_]; }

  // The expected number of people who gave the pattern, at each trait level. Callers add to it.
  double* counts(Index pattern) { return &counts_[pattern * levels_]; }

  // Adds the gradient for those people. If the block is `scored`, it also adds the complete-data
  // curvature, less the covariance of the scores over the specific factor.
  void add_terms(Vector& gradient, Matrix& information);

 private:
  // One answer to one item, on all nodes.
  struct Cell {
    Index member;  // Its item's place in the block.
    Index category;
    bool given = false;  // Since load().
    std::vector<Index> rows;
    Matrix scores;  // Nodes by those rows.
    Vector counts;
  };

  struct Pattern {
    Span cells;  // In `given_`.
    Span places;
    double largest;  // Its chance at its likeliest trait level, times kHeadroom.
  };

  const Item& item_of(const Cell& cell) const { return layout_.items[items_[cell.member]]; }
  void add_pattern(const std::vector<Index>& answers);
  void prepare(Cell& cell);
  void gather(const Pattern& pattern);
  void integrate(Window window, const double* by_level, double* joint, double* marginal) const;
  void add_scores(const Pattern& pattern, const double* marginal);
  Window spread_counts(Index pattern);
  void subtract_covariance(Index which, Window window, Matrix& information);
  void add_cell(const Cell& cell, Vector& gradient, Matrix& information);

  const Layout& layout_;
  std::vector<Index> items_;
  const SpecificGrid& grid_;
  Levels theta_;
  Index levels_;
  bool scored_;
  Vector node_theta_, node_factor_;

  std::vector<NestedTable> tables_;
  std::vector<Index> first_cell_;  // Per item.
  std::vector<Cell> cells_;

  // A tree with a level per item. An entry is where the next level's entries start, or in the last
  // level 1 more than the pattern's place. It is 0 until someone goes that way.
  std::vector<Index> tree_;
  std::vector<Pattern> patterns_;
  std::vector<Index> given_, rows_;
  std::vector<double> likelihoods_, log_scales_, counts_, scores_;

  // Of one pattern.
  std::vector<const double*> chances_;  // Of each of its answers.
  Vector joint_;                        // With each node.
  Vector ones_, scratch_, weights_;
  std::vector<std::pair<Index, Index>> kept_;  // Packs that matter: the first node, and its level.
  Matrix centred_;
};

}  // namespace difkit
