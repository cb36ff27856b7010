#include "irt/layout.h"

namespace difkit {

Layout::Layout(const std::vector<std::shared_ptr<const ItemModel>>& models, Index shape_terms) {
  for (const auto& model : models) {
    items.push_back({model, {item_rows.size, model->size()}, {answers, model->categories()}});
    item_rows.size += model->size();
    answers += model->categories();
  }
  shape_rows = {item_rows.end(), shape_terms};
  own_rows = {0, shape_rows.end()};
  mean_row = own_rows.end();
  log_sd_row = mean_row + 1;
  rows = log_sd_row + 1;
}

std::vector<Layout::Entry> Layout::table() const {
  std::vector<Entry> entries;
  entries.reserve(rows);
  for (Index j = 0; j < item_count(); ++j) {
    for (Index k = 0; k < items[j].rows.size; ++k)
      entries.push_back({items[j].model->term(k), j, k});
  }
  for (Index k = 0; k < shape_rows.size; ++k) entries.push_back({Term::kShape, -1, k + 1});
  entries.push_back({Term::kMean, -1, 0});
  entries.push_back({Term::kLogSd, -1, 0});
  return entries;
}

}  // namespace difkit
