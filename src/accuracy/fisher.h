#pragma once

#include <vector>

namespace difkit::accuracy {

struct Cohort {
  double people;
  double events;
};

// Fisher's test that several cohorts share a rate: the share of tables with the same margins that
// are no likelier than this one. Tables are drawn until 500 such are found, or 10,000 in all.
// The result depends on the counts alone, and not on their order.
double sampled_fisher_p(std::vector<Cohort> cohorts);

}  // namespace difkit::accuracy
