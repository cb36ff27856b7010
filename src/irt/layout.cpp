#include "irt/layout.h"

namespace difkit {

Layout::Layout(const std::vector<std::shared_ptr<const ItemModel>>& models,
               const std::vector<Index>& subscale_of_item, Index shape_terms) {
  for (const auto& model : models) {
    const Index subscale = subscale_of_item[item_count()];
    if (subscale >= subscale_count()) subscales.resize(subscale + 1);
    if (subscale != kNoSubscale) subscales[subscale].push_back(item_count());
    const Index size = model->size() + (subscale != kNoSubscale ? 1 : 0);
    items.push_back({model, {item_rows.size, size}, {answers, model->categories()}, subscale});
    item_rows.size += size;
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
    for (Index k = 0; k < items[j].model->size(); ++k)
      entries.push_back({items[j].model->term(k), j, k});
    if (items[j].in_subscale()) entries.push_back({Term::kSpecific, j, items[j].model->size()});
  }
  for (Index k = 0; k < shape_rows.size; ++k) entries.push_back({Term::kShape, -1, k + 1});
  entries.push_back({Term::kMean, -1, 0});
  entries.push_back({Term::kLogSd, -1, 0});
  return entries;
}

}  // namespace difkit
