#include "irt/item_table.h"

#include "irt/answer_terms.h"

namespace difkit {

ItemTable::ItemTable(const ItemModel& model, const VectorView& parameters, const Vector& nodes)
    : model_(model),
      parameters_(parameters),
      nodes_(nodes),
      probability_(nodes.size(), model.categories()) {
  model.probabilities(parameters_.data(), {nodes.data(), nodes.size(), false}, probability_.data());
}

Answer ItemTable::answer(Index category) const {
  return {category, parameters_.data(), probability_.data(), nodes_.size(), {0, nodes_.size()}};
}

// The scores are written just before the support's columns, and the slope's then moves to its own.
Matrix ItemTable::score(Index category) const {
  const Span support = model_.support(category);
  Matrix result = Matrix::Zero(nodes_.size(), model_.size());
  auto before = result.col(support.first - 1);
  vectorised(
      [&] { write_scores<1>(model_, answer(category), support, {nodes_.data()}, before.data()); });
  if (support.first > 1) before.swap(result.col(0));
  return result;
}

Matrix ItemTable::curvature(const MatrixView& counts) const {
  Matrix result = Matrix::Zero(model_.size(), model_.size());
  Vector scratch(nodes_.size());
  for (Index k = 0; k < model_.categories(); ++k) {
    const Span support = model_.support(k);
    const auto parameter = [&](Index place) { return place == 0 ? 0 : support[place - 1]; };
    const auto add = [&](Index u, Index v, double x) { result(parameter(u), parameter(v)) += x; };
    vectorised([&] {
      add_curvature<1>(model_, answer(k), support, {nodes_.data()}, counts.col(k).data(),
                       scratch.data(), add);
    });
  }
  return result;
}

// The score by the slope, had every node been 1, is that by slope * theta.
Vector ItemTable::information() const {
  const Vector ones = Vector::Ones(nodes_.size());
  Matrix scores(nodes_.size(), model_.size());
  Vector sum = Vector::Zero(nodes_.size());
  for (Index k = 0; k < model_.categories(); ++k) {
    vectorised([&] {
      write_scores<1>(model_, answer(k), model_.support(k), {ones.data()}, scores.data());
    });
    sum += scores.col(0).cwiseAbs2().cwiseProduct(probability_.col(k));
  }
  return parameters_[0] * parameters_[0] * sum;
}

}  // namespace difkit
