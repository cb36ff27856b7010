#include "misfit/sum_score_fit.h"

#include <algorithm>

#include "dif/curves.h"
#include "irt/condense.h"
#include "irt/item_table.h"

namespace difkit {
namespace {

// The complete patterns, by total.
struct Observed {
  Vector weight;
  Vector squared_weight;
  Matrix answers;  // Each item's categories by totals.
};

Observed count_by_total(const Design& design, const Sample& sample, Index group) {
  std::vector<Index> items;
  Index top = 0;
  for (Index j = 0; j < design.item_count(); ++j) {
    if (!design.modelled[group][j]) continue;
    items.push_back(j);
    top += design.items[j].categories() - 1;
  }
  Observed observed{Vector::Zero(top + 1), Vector::Zero(top + 1),
                    Matrix::Zero(design.answers, top + 1)};
  const auto& squares = sample.squared_weight.empty() ? sample.weight : sample.squared_weight;
  std::vector<Index> answers;
  const auto skipped = [&](Index j) { return answers[j] == design.items[j].categories(); };
  for (Index p = 0; p < sample.size(); ++p) {
    sample.read_answers(p, answers);
    if (std::any_of(items.begin(), items.end(), skipped)) continue;
    Index total = 0;
    for (const Index j : items) total += answers[j];
    observed.weight[total] += sample.weight[p];
    observed.squared_weight[total] += squares[p];
    for (const Index j : items) {
      observed.answers(design.items[j].answers[answers[j]], total) += sample.weight[p];
    }
  }
  return observed;
}

// A point per modelled category, and none for the item that is left out.
Scoring rest_scoring(const Design& design, Index group, Index left_out) {
  Scoring scoring(design.group_count());
  for (Index j = 0; j < design.item_count(); ++j) {
    auto& outcomes = scoring[group].emplace_back();
    if (j == left_out || !design.modelled[group][j]) {
      outcomes.push_back({0, Outcome::kAnyCategory, 1});
      continue;
    }
    for (Index k = 0; k < design.items[j].categories(); ++k) outcomes.push_back({k, k, 1});
  }
  return scoring;
}

// The other items' totals by this one's categories. In a subscale the two are dependent at a given
// trait level, so the recursion runs once for each answer, with the item able to give no other.
Matrix rest_by_answer(const Design& design, const Vector& column, Index group, Index j,
                      const Vector& theta, const Vector& density) {
  const Item& item = design.items[j];
  Scoring scoring = rest_scoring(design, group, j);
  const auto distribution = [&] {
    TestCurves rest(design, scoring, group, group);
    rest.evaluate(column, column, theta);
    return rest.score_distribution();
  };
  if (!item.in_subscale()) {
    const ItemTable table(*item.model, item.rows.of(column), theta);
    return inner(distribution(), density.asDiagonal() * table.probability());
  }
  Matrix result;
  for (Index k = 0; k < item.categories(); ++k) {
    scoring[group][j] = {{0, k, 1}};
    const Vector chances = inner(distribution(), density);
    result.resize(chances.size(), item.categories());
    result.col(k) = chances;
  }
  return result;
}

// Totals by categories: the chance of the total together with that answer to the item.
Matrix joint_chances(const Design& design, const Vector& column, Index group, Index j,
                     const Grid& grid, const Vector& density) {
  const Link link = link_of(design, column);
  const Vector theta = link.mean + link.sd * grid.nodes.array();
  const Item& item = design.items[j];
  const Matrix by_rest = rest_by_answer(design, column, group, j, theta, density);
  Matrix joint = Matrix::Zero(by_rest.rows() + item.categories() - 1, item.categories());
  for (Index k = 0; k < item.categories(); ++k) {
    joint.col(k).segment(k, by_rest.rows()) = by_rest.col(k);
  }
  return joint;
}

// The lowest and highest totals fix the answer, and are left out. Those that rule out some answers
// join the nearest that does not. Each total counts for its effective number of people.
std::vector<CountRow> count_rows(const Item& item, const Observed& observed, const Matrix& joint) {
  const Index top = joint.rows() - 1;
  const Index first = item.categories() - 1;
  const Index last = std::max(first, top - first);
  std::vector<CountRow> rows(last - first + 1, CountRow(item.categories()));
  for (Index total = 1; total < top; ++total) {
    if (observed.squared_weight[total] == 0) continue;
    const double scale = observed.weight[total] / observed.squared_weight[total];
    const double per_chance = scale * observed.weight[total] / joint.row(total).sum();
    CountRow row;
    for (Index k = 0; k < item.categories(); ++k) {
      row.push_back(
          {scale * observed.answers(item.answers[k], total), per_chance * joint(total, k)});
    }
    add_row(row, rows[std::clamp(total, first, last) - first]);
  }
  return rows;
}

WeightedPoints typical_people(const Design& design, const Sample& sample, const Matrix& columns) {
  const Vector on_mean = columns.row(design.mean_row).tail(design.covariates);
  return condense(
      {sample.covariates, Eigen::Map<const Vector>(sample.weight.data(), sample.size())},
      on_mean / link_of(design, columns.col(0)).sd);
}

}  // namespace

SumScoreFit sum_score_fit(const Study& study, const Calibration& calibration, Index group,
                          Executor& executor) {
  const Design& design = study.design;
  const Observed observed = count_by_total(design, study.samples[group], group);
  SumScoreFit fit{std::vector<Pearson>(design.item_count()), observed.weight.sum()};
  if (observed.squared_weight.sum() == 0) return fit;
  fit.people = fit.weight * (fit.weight / observed.squared_weight.sum());

  const Grid& grid = study.grids[group];
  const Matrix columns = group_columns(design, calibration, group);
  const Density density(grid, design.shape_rows.of(columns.col(0)));
  const WeightedPoints people = typical_people(design, study.samples[group], columns);
  executor.for_each(fit.items.size(), [&](std::size_t task) {
    const auto j = static_cast<Index>(task);
    executor.advance();
    if (!design.modelled[group][j]) return;
    const auto of_person = [&](Index k) -> Matrix {
      Vector column;
      sum_columns(columns, people.points.col(k), column);
      return people.weights[k] * joint_chances(design, column, group, j, grid, density.weights());
    };
    Matrix joint = of_person(0);
    for (Index k = 1; k < people.weights.size(); ++k) joint += of_person(k);
    fit.items[j] = pooled_pearson(count_rows(design.items[j], observed, joint));
  });
  return fit;
}

}  // namespace difkit
