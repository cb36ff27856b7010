#include "classical/logistic.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "numeric/newton.h"

namespace difkit::classical {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr NewtonSettings kSettings{1e-9, 300, true};

// A row for each stratum and side that has people.
struct Regression {
  Matrix predictors;  // By rows. The group and its product with the score come last.
  Matrix people;      // Categories by rows.
};

// A prorated score follows the item more closely the fewer answers it rests on. The terms in
// `stretch` absorb that, or a group that skips more would seem to have steeper items.
Regression lay_out(const MatchedTable& table) {
  const auto categories = static_cast<Index>(table.scores.size());
  const auto most = static_cast<Index>(2 * table.strata.size());
  Matrix people(categories, most);
  Matrix x(3, most);
  Index rows = 0;
  for (std::size_t s = 0; s < table.strata.size(); ++s) {
    for (const Side side : {kReference, kFocal}) {
      people.col(rows) = Vector::Map(table.row(s, side), categories);
      if (people.col(rows).sum() == 0) continue;
      const Stratum& stratum = table.strata[s];
      x.col(rows++) << stratum.score, stratum.stretch, side == kReference;
    }
  }
  const Eigen::ArrayXd size = people.leftCols(rows).colwise().sum();
  const auto standardise = [&](Index k) -> Eigen::ArrayXd {
    const Eigen::ArrayXd values = x.row(k).head(rows);
    if (values.maxCoeff() == values.minCoeff()) return Eigen::ArrayXd::Zero(rows);
    const Eigen::ArrayXd centred = values - (values * size).sum() / size.sum();
    return centred / std::sqrt((centred.square() * size).sum() / size.sum());
  };
  const Eigen::ArrayXd score = standardise(0), stretch = standardise(1),
                       group = x.row(2).head(rows);
  std::vector<Eigen::ArrayXd> terms = {score, group, group * score};
  if (!stretch.isZero()) terms.insert(terms.begin() + 1, {stretch, stretch * score});
  Matrix predictors(terms.size(), rows);
  for (std::size_t k = 0; k < terms.size(); ++k) predictors.row(k) = terms[k];
  return {predictors, people.leftCols(rows)};
}

// The product needs two scores on each side.
bool scores_vary(const Regression& data) {
  const Index group = data.predictors.rows() - 2;
  std::array<double, 2> low = {kInfinity, kInfinity}, high = {-kInfinity, -kInfinity};
  for (Index i = 0; i < data.predictors.cols(); ++i) {
    const bool side = data.predictors(group, i) > 0;
    low[side] = std::min(low[side], data.predictors(0, i));
    high[side] = std::max(high[side], data.predictors(0, i));
  }
  return low[0] < high[0] && low[1] < high[1];
}

// logit P(category > k) = parameters[k] + the first predictors times the remaining parameters.
class CumulativeLogit {
 public:
  explicit CumulativeLogit(const Regression& data)
      : data_(data),
        cuts_(data.people.rows() - 1),
        above_(cuts_ + 2),
        gradient_(cuts_ + 1),
        curvature_(cuts_ + 1) {
    above_(0) = 1;
    above_(cuts_ + 1) = 0;
  }

  Evaluation operator()(const Vector& parameters, Derivatives derivatives) {
    const Index size = parameters.size();
    const bool second = derivatives == Derivatives::kInformation;
    Evaluation total{0, Vector::Zero(size), second ? Matrix::Zero(size, size) : Matrix()};
    for (Index i = 0; i < data_.people.cols(); ++i) {
      const auto x = data_.predictors.col(i).head(size - cuts_);
      total.value += set_row(parameters, x.dot(parameters.tail(x.size())), i);
      if (!std::isfinite(total.value)) break;
      for (Index k = 0; k < cuts_; ++k) {
        total.gradient(k) += score(k);
        total.gradient.tail(x.size()) += score(k) * x;
      }
      if (second) add_information(x, total.information);
    }
    return total;
  }

 private:
  // Returns the row's log-likelihood.
  double set_row(const Vector& parameters, double linear, Index row) {
    for (Index k = 0; k < cuts_; ++k) above_(k + 1) = 1 / (1 + std::exp(-parameters(k) - linear));
    double value = 0;
    for (Index k = 0; k <= cuts_; ++k) {
      const double people = data_.people(k, row);
      const double probability = people > 0 ? above_(k) - above_(k + 1) : 1;
      if (!(probability > 0)) return -kInfinity;
      if (people > 0) value += people * std::log(probability);
      gradient_(k) = people / probability;
      curvature_(k) = gradient_(k) / probability;
    }
    return value;
  }

  // These three are derivatives by the logit at a cut.
  double density(Index cut) const { return above_(cut + 1) * (1 - above_(cut + 1)); }
  double score(Index cut) const { return density(cut) * (gradient_(cut + 1) - gradient_(cut)); }
  double information(Index cut, Index other) const {
    const double both = density(cut) * density(other);
    if (cut != other) return -both * curvature_(std::max(cut, other));
    return both * (curvature_(cut) + curvature_(cut + 1)) - (1 - 2 * above_(cut + 1)) * score(cut);
  }

  void add_information(const VectorView& x, Matrix& total) const {
    double linear = 0;
    for (Index k = 0; k < cuts_; ++k) {
      double row = 0;
      for (Index m = std::max<Index>(k - 1, 0); m < std::min(k + 2, cuts_); ++m) {
        total(k, m) += information(k, m);
        row += information(k, m);
      }
      for (Index a = 0; a < x.size(); ++a) total(cuts_ + a, k) = total(k, cuts_ + a) += row * x(a);
      linear += row;
    }
    for (Index a = 0; a < x.size(); ++a) total.col(cuts_ + a).tail(x.size()) += linear * x(a) * x;
  }

  const Regression& data_;
  Index cuts_;
  Vector above_;
  Vector gradient_, curvature_;  // Of a row's log-likelihood, by each category's probability.
};

// The model with intercepts alone.
Optimum fit_intercepts(const Regression& data) {
  const Vector people = data.people.rowwise().sum();
  Optimum fit;
  fit.estimate.resize(people.size() - 1);
  for (Index k = 0; k < fit.estimate.size(); ++k) {
    fit.estimate(k) = std::log(people.tail(people.size() - k - 1).sum() / people.head(k + 1).sum());
  }
  for (Index k = 0; k < people.size(); ++k)
    fit.value += people(k) * std::log(people(k) / people.sum());
  return fit;
}

Optimum add_terms(const Regression& data, const Optimum& last, Index terms, Executor& executor) {
  Vector start = Vector::Zero(last.estimate.size() + terms);
  start.head(last.estimate.size()) = last.estimate;
  return maximise(CumulativeLogit(data), start, std::nullopt, kSettings, executor);
}

}  // namespace

Logistic logistic(const MatchedTable& table, Executor& executor) {
  const Logistic unknown{kInfinity, kInfinity, kInfinity, kInfinity, kInfinity};
  const Regression data = lay_out(table);
  if (!scores_vary(data)) return unknown;
  const Optimum empty = fit_intercepts(data);
  const Optimum matched = add_terms(data, empty, data.predictors.rows() - 2, executor);
  const Optimum uniform = add_terms(data, matched, 1, executor);
  const Optimum full = add_terms(data, uniform, 1, executor);
  if (!matched.converged || !uniform.converged || !full.converged) return unknown;

  const Index group = uniform.estimate.size() - 1;
  const double error = std::sqrt(uniform.information.inverse()(group, group));
  // Under separation the likelihood ratios still converge, but the group's coefficient does not.
  const bool settled = error < 100 && std::abs(uniform.estimate(group)) < 15;
  const double people = data.people.sum();
  const auto r_squared = [&](const Optimum& fit) {
    return std::expm1(2 * (empty.value - fit.value) / people) /
           std::expm1(2 * empty.value / people);
  };
  return {std::max(2 * (uniform.value - matched.value), 0.0),
          std::max(2 * (full.value - uniform.value), 0.0),
          settled ? uniform.estimate(group) : kInfinity, settled ? error : kInfinity,
          std::max(r_squared(full) - r_squared(matched), 0.0)};
}

}  // namespace difkit::classical
