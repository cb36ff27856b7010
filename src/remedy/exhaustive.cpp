#include <algorithm>
#include <cmath>
#include <map>

#include "dif/draws.h"
#include "remedy/subsets.h"

namespace difkit {
namespace {

struct Candidate {
  Subset subset;
  Index size;
  double reliability;
  Index least = 0;   // The total that as many of the reference reach as on the whole test.
  double scale = 1;  // Of its gaps.
};

std::vector<Index> members(Subset subset, const FormRules& rules) {
  std::vector<Index> items = rules.kept;
  for (std::size_t k = 0; k < rules.free.size(); ++k) {
    if (((subset >> k) & 1U) != 0) items.push_back(rules.free[k]);
  }
  return items;
}

bool has_every_subscale(const std::vector<Index>& items, const FormRules& rules) {
  for (Index s = 0; s < rules.subscales; ++s) {
    const auto is_in = [&](Index j) { return rules.subscale[j] == s; };
    if (std::none_of(items.begin(), items.end(), is_in)) return false;
  }
  return true;
}

double reliability_of(const std::vector<Index>& items, const Reliability& parts) {
  double signal = 0;
  double noise = 0;
  for (const Index j : items) {
    noise += parts.noise[j];
    for (const Index k : items) signal += parts.signal(k, j);
  }
  return Reliability::of(signal, noise);
}

std::vector<Candidate> reliable_forms(const FormRules& rules, const Reliability& parts) {
  std::vector<Candidate> forms;
  std::map<Index, double> best;
  for (Subset subset = 0; subset < Subset{1} << rules.free.size(); ++subset) {
    const std::vector<Index> items = members(subset, rules);
    const auto size = static_cast<Index>(items.size());
    if (!std::binary_search(rules.sizes.begin(), rules.sizes.end(), size)) continue;
    if (!has_every_subscale(items, rules)) continue;
    forms.push_back({subset, size, reliability_of(items, parts)});
    best[size] = std::max(best[size], forms.back().reliability);
  }
  const auto is_poor = [&](const Candidate& x) {
    return x.reliability < best[x.size] - rules.loss;
  };
  forms.erase(std::remove_if(forms.begin(), forms.end(), is_poor), forms.end());
  return forms;
}

// A form that happens to refer fewer has smaller gaps without being fairer, so they are scaled
// back.
void match_share(Candidate& form, const SubsetTotals& totals, double target) {
  double nearest = HUGE_VAL;
  for (Index least = 1; least <= totals.top(form.subset); ++least) {
    const double share = totals.reaching(form.subset, least);
    if (std::abs(share - target) < std::abs(nearest - target)) {
      nearest = share;
      form.least = least;
      form.scale = target * (1 - target) / std::max(share * (1 - share), 1e-12);
    }
    if (share < target) break;
  }
}

Vector mean_squares(const FormProblem& problem, const GroupDraws& group,
                    const std::vector<Candidate>& forms, Executor& executor) {
  const auto count = static_cast<Index>(forms.size());
  std::vector<Vector> sums(group.count());  // At the first draw of each batch.
  const auto batch = [&](Index first, Index last) {
    Chances chances(problem.design, problem.scoring, group);
    SubsetTotals reference(problem.rules);
    SubsetTotals focal(problem.rules);
    double* sum = sums[first].setZero(count).data();
    for (Index draw = first; draw < last; ++draw) {
      executor.checkpoint();
      chances.load(draw);
      reference.load(chances.reference(), chances.weights());
      focal.load(chances.focal(), chances.weights());
      vectorised([&] {
        for (Index k = 0; k < count; ++k) {
          const Candidate& x = forms[k];
          const double gap =
              reference.reaching(x.subset, x.least) - focal.reaching(x.subset, x.least);
          sum[k] += gap * gap * x.scale * x.scale;
        }
      });
    }
  };
  in_batches(group.count(), batch, executor);
  Vector total = Vector::Zero(count);
  for (const Vector& sum : sums) {
    if (sum.size() > 0) total += sum;
  }
  return total / static_cast<double>(group.count() * static_cast<Index>(problem.groups.size()));
}

Form best_form(const FormProblem& problem, const std::vector<Candidate>& forms,
               const Vector& squares, Index size) {
  const auto cost = [&](Index k) { return form_cost(squares[k], forms[k].reliability); };
  Index best = -1;
  for (Index k = 0; k < squares.size(); ++k) {
    if (forms[k].size == size && (best < 0 || cost(k) < cost(best))) best = k;
  }
  Form form{ItemSet(problem.design.item_count())};
  for (const Index j : members(forms.at(best).subset, problem.rules)) form.items[j] = true;
  form.mean_square = squares[best];
  return form;
}

}  // namespace

std::vector<Form> search_all_forms(const FormProblem& problem, Executor& executor) {
  Chances reference(problem.design, problem.scoring, problem.reference);
  reference.load(0);
  std::vector<Candidate> forms = reliable_forms(problem.rules, Reliability(reference));
  SubsetTotals totals(problem.rules);
  totals.load(reference.focal(), reference.weights());
  for (Candidate& form : forms) match_share(form, totals, problem.share);

  Vector squares = Vector::Zero(static_cast<Index>(forms.size()));
  for (const GroupDraws& group : problem.groups) {
    squares += mean_squares(problem, group, forms, executor);
  }
  std::vector<Form> best;
  best.reserve(problem.rules.sizes.size());
  for (const Index size : problem.rules.sizes) {
    best.push_back(best_form(problem, forms, squares, size));
  }
  return best;
}

}  // namespace difkit
