#include "irt/item.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "numeric/pack.h"

namespace difkit {
namespace {

// P(k) = F(k) * (1 - F(k + 1)) * (1 - exp(d[k + 1] - d[k])), for F(k) = P(X >= k). Unlike the
// difference of the two curves, this keeps its digits in the tails.
DIFKIT_KERNEL void graded(Index categories, const double* parameters, const double* theta,
                          Index nodes, double* out) {
  for (Index k = 1; k < categories; ++k) {
    const double gap = k == 1 ? 1 : -std::expm1(parameters[k] - parameters[k - 1]);
    double* previous = out + (k - 1) * nodes;
    for (Index q = 0; q < nodes; q += kLanes) {
      const Pack odds = exp(Pack::load(theta + q) * parameters[0] + parameters[k]);
      const Pack below = 1.0 / (odds + 1.0);
      (k == 1 ? below : Pack::load(previous + q) * below * gap).store(previous + q);
      (odds * below).store(previous + nodes + q);
    }
  }
}

DIFKIT_KERNEL void partial_credit(Index categories, const double* parameters, const double* theta,
                                  Index nodes, double* out) {
  for (Index q = 0; q < nodes; q += kLanes) {
    const Pack step = Pack::load(theta + q) * parameters[0];
    Pack top = Pack::all(0);
    top.store(out + q);
    for (Index k = 1; k < categories; ++k) {
      const Pack log_odds = step * static_cast<double>(k) + parameters[k];
      log_odds.store(out + k * nodes + q);
      top = max(top, log_odds);
    }
    Pack total = Pack::all(0);
    for (Index at = q; at < categories * nodes; at += nodes) {
      const Pack odds = exp(Pack::load(out + at) - top);
      odds.store(out + at);
      total = total + odds;
    }
    const Pack share = 1.0 / total;
    for (Index at = q; at < categories * nodes; at += nodes) {
      (Pack::load(out + at) * share).store(out + at);
    }
  }
}

}  // namespace

void to_own_scale(const Item& item, double mean, double sd, double* parameters) {
  for (Index k = 1; k < item.categories; ++k) parameters[k] += item.steps(k) * mean * parameters[0];
  parameters[0] *= sd;
}

void to_common_scale(const Item& item, double mean, double sd, double* parameters) {
  to_own_scale(item, -mean / sd, 1 / sd, parameters);
}

bool in_order(const Item& item, const double* parameters) {
  const double* end = parameters + item.categories;
  const auto crowded = [](double upper, double lower) { return upper - lower < 1e-12; };
  return item.family != Family::kGraded || std::adjacent_find(parameters + 1, end, crowded) == end;
}

void put_in_order(const Item& item, double* parameters) {
  if (in_order(item, parameters)) return;
  std::sort(parameters + 1, parameters + item.categories, std::greater<>());
}

void category_probabilities(const Item& item, const double* parameters, const double* theta,
                            Index nodes, double* out) {
  if (item.family == Family::kGraded) {
    vectorised([&] { graded(item.categories, parameters, theta, nodes, out); });
  } else {
    vectorised([&] { partial_credit(item.categories, parameters, theta, nodes, out); });
  }
}

ItemTable::ItemTable(const Item& item, const double* parameters, const Vector& nodes)
    : item_(item),
      parameters_(Eigen::Map<const Vector>(parameters, item.categories)),
      nodes_(nodes),
      probability_(nodes.size(), item.categories) {
  category_probabilities(item, parameters, nodes.data(), nodes.size(), probability_.data());
}

// The derivative of log(1 - exp(-gap)), for the gap between a graded category's two intercepts.
double ItemTable::crowding(Index category) const {
  if (category == 0 || category + 1 == item_.categories) return 0;
  return 1 / std::expm1(parameters_[category] - parameters_[category + 1]);
}

// As score(), with the slope's column still to be filled.
Matrix ItemTable::intercept_score(Index category) const {
  Matrix score;
  if (item_.family == Family::kPartialCredit) {
    score = -probability_;
    score.col(category).array() += 1;
    return score;
  }
  score.setZero(nodes_.size(), item_.categories);
  const double push = crowding(category);
  if (category > 0) score.col(category) = below(category).array() + push;
  if (category + 1 < item_.categories) {
    score.col(category + 1) = -at_least(category + 1).array() - push;
  }
  return score;
}

// The derivative by slope * theta.
Vector ItemTable::by_steps(const Matrix& intercept_score) const {
  Vector sum = intercept_score.col(1);
  for (Index k = 2; k < item_.categories; ++k) sum += item_.steps(k) * intercept_score.col(k);
  return sum;
}

Matrix ItemTable::score(Index category) const {
  Matrix score = intercept_score(category);
  score.col(0) = by_steps(score).cwiseProduct(nodes_);
  return score;
}

// At each node, minus the second derivative by intercepts k and m.
Vector ItemTable::intercept_curvature(const Matrix& counts, Index k, Index m) const {
  if (item_.family == Family::kPartialCredit) {
    return counts.rowwise().sum().array() * probability_.col(k).array() *
           (static_cast<double>(k == m) - probability_.col(m).array());
  }
  const auto gap_term = [&](Index category) -> Vector {
    const double push = crowding(category);
    return counts.col(category) * push * (1 + push);
  };
  if (std::abs(k - m) > 1) return Vector::Zero(nodes_.size());
  if (k != m) return -gap_term(std::min(k, m));
  const Vector either_side = counts.col(k - 1) + counts.col(k);
  return either_side.cwiseProduct(at_least(k)).cwiseProduct(below(k)) + gap_term(k - 1) +
         gap_term(k);
}

Matrix ItemTable::curvature(const Matrix& counts) const {
  Matrix result = Matrix::Zero(item_.categories, item_.categories);
  const Vector squares = nodes_.cwiseAbs2();
  for (Index k = 1; k < item_.categories; ++k) {
    for (Index m = 1; m < item_.categories; ++m) {
      const Vector at_nodes = intercept_curvature(counts, k, m);
      result(k, m) = at_nodes.sum();
      result(k, 0) += item_.steps(m) * at_nodes.dot(nodes_);
      result(0, 0) += item_.steps(k) * item_.steps(m) * at_nodes.dot(squares);
    }
    result(0, k) = result(k, 0);
  }
  return result;
}

Vector ItemTable::information() const {
  Vector sum = Vector::Zero(nodes_.size());
  for (Index k = 0; k < item_.categories; ++k) {
    sum += by_steps(intercept_score(k)).cwiseAbs2().cwiseProduct(probability_.col(k));
  }
  return parameters_[0] * parameters_[0] * sum;
}

}  // namespace difkit
