#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "numeric/random.h"
#include "trees/histogram.h"
#include "trees/training_data.h"
#include "trees/tree.h"

namespace difkit::trees {

struct Split {
  int feature = kLeaf;
  Tally left;
  bool missing_left = false;
  Bin last_left = 0;                // For a number.
  double threshold = 0;             // For a number.
  std::vector<std::uint8_t> sides;  // For a factor: 1 for each level that goes left.
};

// Finds a node's best split, exactly. Of equally good splits it keeps the first that it meets.
class Splitter {
 public:
  Splitter(const TrainingData& data, Criterion criterion, int min_leaf, std::size_t mtry);

  // The split's feature is kLeaf if there is none. It stays valid until the next call.
  const Split& find(Samples samples, Tally total, RandomStream& random);

 private:
  // Tallies in order of value, with the missing ones first, and the way back to their bins.
  struct Histogram {
    const Tally* tallies;
    std::size_t size;
    const WideHistogram* wide;

    Bin bin(std::size_t entry) const { return wide ? wide->bin(entry) : static_cast<Bin>(entry); }
  };

  void draw_features(std::size_t first, std::size_t last, RandomStream& random);
  bool all_constant(std::size_t first, std::size_t last, Samples samples) const;
  void search(std::size_t first, std::size_t last, Samples samples);
  void search_number(int feature, Histogram histogram);
  void search_factor(int feature, Histogram histogram);
  void keep_number(int feature, Histogram histogram, std::size_t last_left, bool missing_left);
  std::size_t sweep(const Tally* tallies, std::size_t last, Tally left);
  template <typename Score>
  std::size_t sweep(const Tally* tallies, std::size_t last, Tally left, const Score& score_of);
  bool left_is_larger() const { return 2 * best_.left.rows() > total_.rows(); }

  const TrainingData& data_;
  Criterion criterion_;
  int min_leaf_;
  std::size_t mtry_;
  std::vector<int> features_;
  NarrowHistograms narrow_;
  WideHistogram wide_;
  std::vector<std::size_t> ranked_entries_;
  std::vector<Tally> ranked_tallies_;
  Tally total_;
  Split best_;
  double score_to_beat_ = 0;
};

}  // namespace difkit::trees
