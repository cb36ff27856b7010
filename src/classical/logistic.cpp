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
constexpr double kMostError = 100;  // Of a coefficient that the data determine.
constexpr survey::ChiSquare kNoTest{kInfinity, 1};
constexpr NewtonSettings kSettings{1e-9, 300, true};

// A row for each stratum and side that has people.
struct Regression {
  Matrix predictors;               // By rows. The group and its product with the score come last.
  Matrix people;                   // Categories by rows.
  std::vector<Index> first_cells;  // Of each row, in the table.
};

// A prorated score follows the item more closely the fewer answers it rests on. The terms in
// `stretch` absorb that, or a group that skips more would seem to have steeper items.
Regression lay_out(const MatchedTable& table) {
  const auto categories = static_cast<Index>(table.scores.size());
  const auto most = static_cast<Index>(2 * table.strata.size());
  Matrix people(categories, most);
  Matrix x(3, most);
  Index rows = 0;
  std::vector<Index> first_cells;
  for (std::size_t s = 0; s < table.strata.size(); ++s) {
    for (const Side side : {kReference, kFocal}) {
      people.col(rows) = Vector::Map(table.row(s, side), categories);
      if (people.col(rows).sum() == 0) continue;
      const Stratum& stratum = table.strata[s];
      x.col(rows++) << stratum.score, stratum.stretch, side == kReference;
      first_cells.push_back(static_cast<Index>(table.first_cell(s, side)));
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
  return {predictors, people.leftCols(rows), first_cells};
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

  // The gradient of one person's log-likelihood, for each of the table's `cells`.
  Matrix cell_scores(const Vector& parameters, Index cells) {
    Matrix scores = Matrix::Zero(parameters.size(), cells);
    for (Index i = 0; i < data_.people.cols(); ++i) {
      const auto x = data_.predictors.col(i).head(parameters.size() - cuts_);
      set_row(parameters, x.dot(parameters.tail(x.size())), i);
      for (Index k = 0; k <= cuts_; ++k) {
        if (data_.people(k, i) == 0) continue;
        auto own = scores.col(data_.first_cells[i] + k);
        const double probability = above_(k) - above_(k + 1);
        if (k > 0) own(k - 1) = density(k - 1) / probability;
        if (k < cuts_) own(k) = -density(k) / probability;
        own.tail(x.size()) = own.head(cuts_).sum() * x;
      }
    }
    return scores;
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

Vector with_zeros(const Optimum& fit, Index terms) {
  Vector parameters = Vector::Zero(fit.estimate.size() + terms);
  parameters.head(fit.estimate.size()) = fit.estimate;
  return parameters;
}

Optimum add_terms(const Regression& data, const Optimum& last, Index terms, Executor& executor) {
  return maximise(CumulativeLogit(data), with_zeros(last, terms), std::nullopt, kSettings,
                  executor);
}

struct Covariances {
  Matrix by_model, by_design;
};

// Of the last `terms` of the parameters.
Covariances covariances(const MatchedTable& table, const Regression& data, const Vector& parameters,
                        Index terms) {
  CumulativeLogit model(data);
  const Matrix inverse =
      Cholesky(model(parameters, Derivatives::kInformation).information).inverse();
  const Matrix influences =
      inner(inverse.rightCols(terms),
            model.cell_scores(parameters, static_cast<Index>(table.people.size())));
  survey::Totals totals(*table.sampling, terms);
  for (const auto [row, cell] : table.members)
    totals.add(row, &influences(0, static_cast<Index>(cell)));
  return {inverse.bottomRightCorner(terms, terms), totals.covariance()};
}

// Tests the `terms` that were added to `null`. The design effects are those at `null`, since they
// vanish at a fit that separates the answers.
survey::ChiSquare test_terms(const MatchedTable& table, const Regression& data, const Optimum& null,
                             double ratio, Index terms) {
  if (table.sampling == nullptr) return {ratio, static_cast<double>(terms)};
  const auto [by_model, by_design] = covariances(table, data, with_zeros(null, terms), terms);
  if (!(std::sqrt(by_model.diagonal().maxCoeff()) < kMostError)) return kNoTest;
  return survey::rao_scott(ratio, by_model, by_design);
}

// Under separation the likelihood ratios still converge, but the group's coefficient does not.
double group_error(const MatchedTable& table, const Regression& data, const Optimum& uniform) {
  const Index group = uniform.estimate.size() - 1;
  const double error = std::sqrt(uniform.information.inverse()(group, group));
  if (!(error < kMostError && std::abs(uniform.estimate(group)) < 15)) return kInfinity;
  if (table.sampling == nullptr) return error;
  return std::sqrt(covariances(table, data, uniform.estimate, 1).by_design(0, 0));
}

}  // namespace

Logistic logistic(const MatchedTable& table, Executor& executor) {
  const Logistic unknown{kNoTest, kNoTest, kNoTest, kInfinity, kInfinity, kInfinity};
  const Regression data = lay_out(table);
  if (!scores_vary(data)) return unknown;
  const Optimum empty = fit_intercepts(data);
  const Optimum matched = add_terms(data, empty, data.predictors.rows() - 2, executor);
  const Optimum uniform = add_terms(data, matched, 1, executor);
  const Optimum full = add_terms(data, uniform, 1, executor);
  if (!matched.converged || !uniform.converged || !full.converged) return unknown;

  const double error = group_error(table, data, uniform);
  const double people = data.people.sum();
  const auto r_squared = [&](const Optimum& fit) {
    return std::expm1(2 * (empty.value - fit.value) / people) /
           std::expm1(2 * empty.value / people);
  };
  const double by_group = std::max(2 * (uniform.value - matched.value), 0.0);
  const double by_product = std::max(2 * (full.value - uniform.value), 0.0);
  return {test_terms(table, data, matched, by_group, 1),
          test_terms(table, data, uniform, by_product, 1),
          test_terms(table, data, matched, by_group + by_product, 2),
          std::isfinite(error) ? uniform.estimate(uniform.estimate.size() - 1) : kInfinity,
          error,
          std::max(r_squared(full) - r_squared(matched), 0.0)};
}

}  // namespace difkit::classical
