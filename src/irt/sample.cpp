#include "irt/sample.h"

#include <algorithm>
#include <numeric>

namespace difkit {
namespace {

class SampleBuilder {
 public:
  SampleBuilder(const Design& design, const PatternView& patterns, Executor& executor)
      : design_(design), patterns_(patterns), executor_(executor) {}

  Sample build(int group) {
    for (int p = 0; p < patterns_.count; ++p) {
      if (patterns_.group[p] == group + 1) sample_.source.push_back(p);
    }
    tally();
    choose_cells();
    order_by_length();
    list_departures();
    copy_weights();
    copy_covariates();
    if (!patterns_.members.empty()) list_parts(group);
    return std::move(sample_);
  }

 private:
  static constexpr std::uint16_t kBaseline = 0xffff;
  static constexpr Index kStride = kMaxCategories + 1;

  // Calls visit(place) for each answer of a pattern, where place indexes items by categories.
  template <typename Visit>
  void each_answer(int pattern, const Visit& visit) const {
    if (pattern % 4096 == 0) executor_.checkpoint();
    const Index items = design_.item_count();
    const std::uint8_t* row = patterns_.categories + pattern * items;
    for (Index j = 0; j < items; ++j) visit(j * kStride + std::min<Index>(row[j], kMaxCategories));
  }

  void tally() {
    totals_.assign(design_.item_count() * kStride, 0);
    for (const int p : sample_.source) {
      const double weight = patterns_.weight[p];
      each_answer(p, [&](Index place) { totals_[place] += weight; });
    }
  }

  void choose_cells() {
    cell_at_.assign(totals_.size(), kBaseline);
    for (Index j = 0; j < design_.item_count(); ++j) {
      const Index categories = design_.items[j].categories();
      const auto place = [&](Index k) { return j * kStride + (k < categories ? k : kStride - 1); };
      Vector& tally = sample_.tally.emplace_back(categories + 1);
      for (Index k = 0; k <= categories; ++k) tally[k] = totals_[place(k)];
      tally.maxCoeff(&sample_.baseline.emplace_back());
      for (Index k = 0; k <= categories; ++k) {
        if (k == sample_.baseline[j] || tally[k] == 0) continue;
        cell_at_[place(k)] = static_cast<std::uint16_t>(sample_.cells.size());
        sample_.cells.push_back({j, k});
      }
    }
  }

  // With equally long patterns side by side, the processor predicts the kernels' loops.
  void order_by_length() {
    std::vector<std::vector<int>> of_length(design_.item_count() + 1);
    for (const int p : sample_.source) {
      std::size_t length = 0;
      each_answer(p, [&](Index place) { length += cell_at_[place] != kBaseline ? 1 : 0; });
      of_length[length].push_back(p);
    }
    sample_.starts.reserve(sample_.source.size() + 1);
    sample_.starts.push_back(0);
    sample_.source.clear();
    for (std::size_t length = 0; length < of_length.size(); ++length) {
      for (const int p : of_length[length]) {
        sample_.source.push_back(p);
        sample_.starts.push_back(sample_.starts.back() + length);
      }
    }
  }

  // Every answer is written, and the cursor moves on only for a departure: there is no branch.
  void list_departures() {
    sample_.departures.resize(sample_.starts.back() + 1);
    std::uint16_t* next = sample_.departures.data();
    for (const int p : sample_.source) {
      each_answer(p, [&](Index place) {
        *next = cell_at_[place];
        next += cell_at_[place] != kBaseline ? 1 : 0;
      });
    }
  }

  void copy_weights() {
    const auto copy = [&](const double* from, std::vector<double>& to) {
      to.reserve(sample_.source.size());
      for (const int p : sample_.source) to.push_back(from[p]);
      return std::accumulate(to.begin(), to.end(), 0.0);
    };
    sample_.total_weight = copy(patterns_.weight, sample_.weight);
    if (patterns_.squared_weight == nullptr || sample_.source.empty()) return;
    sample_.weight_unit =
        copy(patterns_.squared_weight, sample_.squared_weight) / sample_.total_weight;
  }

  void copy_covariates() {
    const Eigen::Map<const Matrix> all(patterns_.covariates, design_.covariates, patterns_.count);
    sample_.covariates.resize(design_.covariates, sample_.size());
    for (Index p = 0; all.rows() > 0 && p < sample_.size(); ++p) {
      sample_.covariates.col(p) = all.col(sample_.source[p]);
    }
  }

  void list_parts(int group) {
    std::vector<int> place(patterns_.count);
    for (Index p = 0; p < sample_.size(); ++p) place[sample_.source[p]] = static_cast<int>(p);
    std::vector<Member> members;
    for (const Member& each : patterns_.members) {
      if (patterns_.group[each.pattern] != group + 1) continue;
      members.push_back({place[each.pattern], each.cluster, each.weight});
      sample_.clusters.push_back(each.cluster);
    }
    std::vector<int>& clusters = sample_.clusters;
    std::sort(clusters.begin(), clusters.end());
    clusters.erase(std::unique(clusters.begin(), clusters.end()), clusters.end());
    sort_into_parts(members);
  }

  // The patterns' weights may have been rescaled since, so only shares are taken from the members'.
  void sort_into_parts(const std::vector<Member>& members) {
    std::vector<double> totals(sample_.size());
    std::vector<std::size_t>& starts = sample_.part_starts;
    starts.assign(sample_.size() + 1, 0);
    for (const Member& each : members) {
      totals[each.pattern] += each.weight;
      ++starts[each.pattern];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    sample_.parts.resize(members.size());
    const std::vector<int>& clusters = sample_.clusters;
    for (const Member& each : members) {
      const auto at = std::lower_bound(clusters.begin(), clusters.end(), each.cluster);
      sample_.parts[--starts[each.pattern]] = {static_cast<int>(at - clusters.begin()),
                                               each.weight / totals[each.pattern]};
    }
  }

  const Design& design_;
  const PatternView& patterns_;
  Executor& executor_;
  Sample sample_;
  std::vector<double> totals_;
  std::vector<std::uint16_t> cell_at_;
};

}  // namespace

std::vector<Sample> split_by_group(const Design& design, const PatternView& patterns,
                                   Executor& executor) {
  std::vector<Sample> samples(design.group_count());
  executor.for_each(samples.size(), [&](std::size_t g) {
    samples[g] = SampleBuilder(design, patterns, executor).build(static_cast<int>(g));
  });
  return samples;
}

Sample thin(const Sample& sample, Index stride) {
  Sample part;
  part.baseline = sample.baseline;
  part.cells = sample.cells;
  part.weight_unit = sample.weight_unit;
  part.starts.push_back(0);
  for (Index p = stride / 2; p < sample.size(); p += stride) {
    part.departures.insert(part.departures.end(), sample.begin(p), sample.end(p));
    part.starts.push_back(part.departures.size());
    part.weight.push_back(sample.weight[p]);
  }
  const auto covariate = [&](Index c, Index p) {
    return sample.covariates(c, stride / 2 + p * stride);
  };
  part.covariates = Matrix::NullaryExpr(sample.covariates.rows(), part.size(), covariate);
  const double kept = std::accumulate(part.weight.begin(), part.weight.end(), 0.0);
  for (double& weight : part.weight) weight *= sample.total_weight / kept;
  return part;
}

}  // namespace difkit
