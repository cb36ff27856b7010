#include "dif/diagnosis.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

namespace difkit {
namespace {

constexpr int kTerms = 5;
using Terms = Eigen::Matrix<double, kTerms, 1>;
using TermColumns = Eigen::Matrix<double, Eigen::Dynamic, kTerms>;

// Of a log-density, at levels in the group's SDs: a normal's two, and three bumps for its shape.
TermColumns density_terms(const Vector& standard) {
  const auto bump = [&](double at) -> Vector { return (-(standard.array() - at).square()).exp(); };
  TermColumns terms(standard.size(), kTerms);
  terms << standard, standard.cwiseAbs2(), bump(-1), bump(0), bump(1);
  return terms;
}

// The trait among people who share a diagnosis, fitted to their totals by Fisher scoring. A weak
// prior holds it near a normal with the whole group's mean and SD.
class TraitFit {
 public:
  // `chances` has each total's at each trait level.
  TraitFit(const Matrix& chances, const TermColumns& terms, const Vector& people)
      : chances_(chances), terms_(terms), people_(people) {
    const Terms prior = -0.5 * Terms::Unit(1);
    Terms natural = prior;
    for (int iteration = 0; iteration < 50; ++iteration) {
      evaluate(natural);
      const Terms slope = scores_.transpose() * people - kPrecision * (natural - prior);
      const Terms step = information_.ldlt().solve(slope);
      if (step.dot(slope) < 1e-3) break;
      natural += std::min(1 / step.cwiseAbs().maxCoeff(), 1.0) * step;
    }
  }

  // The mean of `curve` given each total, plus how one such person moves the fit, and with it
  // everyone's mean.
  Vector influence(const Vector& curve) const {
    const Vector means = given_total(curve);
    Terms gradient;
    for (Index k = 0; k < kTerms; ++k) {
      const Vector term = centred(k).cwiseProduct(curve);
      gradient[k] = people_.dot(given_total(term) - means.cwiseProduct(scores_.col(k)));
    }
    const Vector moves = scores_ * information_.ldlt().solve(gradient);
    return (means + moves).array() - moves.dot(people_) / std::max(people_.sum(), 1.0);
  }

 private:
  static constexpr double kPrecision = 0.1;

  Vector centred(Index term) const {
    return terms_.col(term).array() - weights_.dot(terms_.col(term));
  }

  Vector given_total(const Vector& curve) const {
    return (chances_.transpose() * weights_.cwiseProduct(curve)).cwiseQuotient(shares_);
  }

  void evaluate(const Terms& natural) {
    const Vector logs = terms_ * natural;
    weights_ = (logs.array() - logs.maxCoeff()).max(-200).exp();
    weights_ /= weights_.sum();
    shares_ = (chances_.transpose() * weights_).cwiseMax(1e-300);
    scores_.resize(shares_.size(), kTerms);
    for (Index k = 0; k < kTerms; ++k) scores_.col(k) = given_total(centred(k));
    const TermColumns weighted = (people_.sum() * shares_).asDiagonal() * scores_;
    information_ = scores_.transpose().lazyProduct(weighted);
    information_.diagonal().array() += kPrecision;
  }

  const Matrix& chances_;
  const TermColumns& terms_;
  const Vector& people_;
  Vector weights_;      // Of the trait levels.
  Vector shares_;       // Of the totals.
  TermColumns scores_;  // Of the totals.
  Eigen::Matrix<double, kTerms, kTerms> information_;
};

Vector standard_levels(const Comparison& comparison) {
  const Vector centred = comparison.theta().array() - comparison.weights().dot(comparison.theta());
  return centred / std::sqrt(comparison.weights().dot(centred.cwiseAbs2()));
}

Vector gaps(Comparison& comparison, Index least, const Matrix& people) {
  comparison.evaluate_over_focal_group();
  const Vector gap = comparison.reference().chance_of_reaching(least) -
                     comparison.focal().chance_of_reaching(least);
  const Matrix chances = comparison.focal().score_distribution();
  const TermColumns terms = density_terms(standard_levels(comparison));
  const Index totals = std::min(chances.cols(), people.rows());
  Vector result = Vector::Zero(people.size());
  for (Index k = 0; k < people.cols(); ++k) {
    Vector own = Vector::Zero(chances.cols());
    own.head(totals) = people.col(k).head(totals);
    result.segment(k * people.rows(), totals) =
        TraitFit(chances, terms, own).influence(gap).head(totals);
  }
  return result;
}

}  // namespace

Measure gaps_by_diagnosis(Index least, const Matrix& people) {
  return {{"sensitivity", "specificity"},
          [least, people](Comparison& x) { return gaps(x, least, people); },
          {}};
}

}  // namespace difkit
