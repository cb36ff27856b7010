#include "accuracy/fisher.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <tuple>

#include "numeric/random.h"

namespace difkit::accuracy {
namespace {

// The log of n choose k, from a table of factorials where it reaches.
class LogWays {
 public:
  explicit LogWays(double most) : table_(static_cast<std::size_t>(std::min(most, 2e4)) + 1) {
    for (std::size_t n = 2; n < table_.size(); ++n) {
      table_[n] = table_[n - 1] + std::log(static_cast<double>(n));
    }
  }

  double operator()(double n, double k) const {
    return factorial(n) - factorial(k) - factorial(n - k);
  }

 private:
  double factorial(double n) const {
    const auto place = static_cast<std::size_t>(n);
    return place < table_.size() ? table_[place] : std::lgamma(n + 1);
  }

  std::vector<double> table_;
};

// How many of the `events` fall among `own` people and not the `others`, by inversion outwards from
// the mode.
double draw_events(double own, double others, double events, double uniform, const LogWays& ways) {
  const double mode = std::floor((own + 1) * (events + 1) / (own + others + 2));
  double above =
      std::exp(ways(own, mode) + ways(others, events - mode) - ways(own + others, events));
  double below = above;
  double high = mode;
  double low = mode;
  uniform -= above;
  while (uniform > 0 && above + below > 1e-14) {
    above *= (own - high) * (events - high) / ((high + 1) * (others - events + high + 1));
    ++high;
    uniform -= above;
    if (uniform <= 0) return high;
    below *= low * (others - events + low) / ((own - low + 1) * (events - low + 1));
    --low;
    uniform -= below;
    if (uniform <= 0) return low;
  }
  return mode;
}

double draw_log_ways(const std::vector<Cohort>& cohorts, Cohort left, const LogWays& ways,
                     RandomStream& random) {
  double total = 0;
  for (const Cohort& cohort : cohorts) {
    left.people -= cohort.people;
    const double events = left.people > 0 ? draw_events(cohort.people, left.people, left.events,
                                                        random.uniform(), ways)
                                          : left.events;
    total += ways(cohort.people, events);
    left.events -= events;
  }
  return total;
}

}  // namespace

double sampled_fisher_p(std::vector<Cohort> cohorts) {
  std::sort(cohorts.begin(), cohorts.end(), [](const Cohort& a, const Cohort& b) {
    return std::tie(a.people, a.events) < std::tie(b.people, b.events);
  });
  Cohort all{0, 0};
  for (const Cohort& cohort : cohorts)
    all = {all.people + cohort.people, all.events + cohort.events};
  const LogWays ways(all.people);
  double observed = 1e-7;
  for (const Cohort& cohort : cohorts) observed += ways(cohort.people, cohort.events);
  RandomStream random(0, 0);
  int tables = 1;  // The one that was observed counts too.
  int found = 1;
  for (; tables < 10000 && found < 500; ++tables) {
    found += draw_log_ways(cohorts, all, ways, random) <= observed ? 1 : 0;
  }
  return static_cast<double>(found) / tables;
}

}  // namespace difkit::accuracy
