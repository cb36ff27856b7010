#pragma once

#include <memory>
#include <vector>

#include "irt/item_model.h"

namespace difkit {

constexpr Index kNoSubscale = -1;

struct Item {
  std::shared_ptr<const ItemModel> model;
  Span rows;       // Of its parameters, in a column of a Calibration.
  Span answers;    // Of its categories, in a table of all items' categories.
  Index subscale;  // If it is in one, its slope on that factor follows the model's parameters.

  bool in_subscale() const { return subscale != kNoSubscale; }
  Index categories() const { return answers.size; }
  Index slope_row() const { return rows.first; }
  Span intercept_rows() const { return {rows.first + 1, categories() - 1}; }
  Span guessing_rows() const { return {rows.first + categories(), model->size() - categories()}; }
  Span model_rows() const { return {rows.first, model->size()}; }
  Index specific_row() const { return model_rows().end(); }
};

// Which row of a Calibration is what. No other code works that out.
struct Layout {
  Layout(const std::vector<std::shared_ptr<const ItemModel>>& models,
         const std::vector<Index>& subscale_of_item, Index shape_terms);

  struct Entry {
    Term term;
    Index item;    // -1 for the trait's.
    Index number;  // Among the item's parameters, or the density's.
  };
  std::vector<Entry> table() const;

  Index item_count() const { return static_cast<Index>(items.size()); }
  Index subscale_count() const { return static_cast<Index>(subscales.size()); }

  std::vector<Item> items;
  std::vector<std::vector<Index>> subscales;  // The items of each that has a factor.
  Index answers = 0;
  Span item_rows;
  Span shape_rows;  // None for a normal density.
  Span own_rows;    // Both of those: all that a likelihood depends on, once it is on its own scale.
  Index mean_row = 0;
  Index log_sd_row = 0;
  Index rows = 0;
};

}  // namespace difkit
