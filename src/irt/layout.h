#pragma once

#include <memory>
#include <vector>

#include "irt/item_model.h"

namespace difkit {

struct Item {
  std::shared_ptr<const ItemModel> model;
  Span rows;     // Of its parameters, in a column of a Calibration.
  Span answers;  // Of its categories, in a table of all items' categories.

  Index categories() const { return answers.size; }
  Index slope_row() const { return rows.first; }
  Span intercept_rows() const { return {rows.first + 1, categories() - 1}; }
  Span guessing_rows() const { return {rows.first + categories(), rows.size - categories()}; }
};

// Which row of a Calibration is what. No other code works that out.
struct Layout {
  Layout(const std::vector<std::shared_ptr<const ItemModel>>& models, Index shape_terms);

  struct Entry {
    Term term;
    Index item;    // -1 for the trait's.
    Index number;  // Among the item's parameters, or the density's.
  };
  std::vector<Entry> table() const;

  Index item_count() const { return static_cast<Index>(items.size()); }

  std::vector<Item> items;
  Index answers = 0;
  Span item_rows;
  Span shape_rows;  // None for a normal density.
  Span own_rows;    // Both of those: all that a likelihood depends on, once it is on its own scale.
  Index mean_row = 0;
  Index log_sd_row = 0;
  Index rows = 0;
};

}  // namespace difkit
