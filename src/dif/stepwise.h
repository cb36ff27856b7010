#pragma once

#include <vector>

#include "numeric/executor.h"
#include "numeric/matrix.h"

namespace difkit {

// A regression whose predictors come in blocks. The last block is always in the model. Each other
// block has a price, and at least two of them stay out.
struct BlockRegression {
  struct Block {
    Index first;
    Index size;
    double price;
  };

  Matrix cross_products;  // Of the predictors.
  std::vector<Block> blocks;

  Index optional_blocks() const { return static_cast<Index>(blocks.size()) - 1; }
};

// One choice of blocks, kept by the sweep operator. The swept matrix is never formed: it is the
// cross-products less one outer product per pivot, so that a step costs O(n) per earlier pivot.
class Stepwise {
 public:
  // `response` holds the predictors' cross-products with the response.
  Stepwise(const BlockRegression& regression, Vector response);

  // The same choice, for another response.
  void respond(const Vector& response);

  // Moves a block in or out, if that is allowed and leaves the model identified.
  void toggle(Index block);

  // Takes the best single step until none lowers the score: the prices paid less the
  // sum of squares explained.
  void descend(Executor& executor);

  const std::vector<bool>& chosen() const { return chosen_; }
  double explained() const { return explained_; }

  // After descend(): what a chosen block explains, given the others.
  double worth(Index block) const { return changes_[block] + regression_->blocks[block].price; }

  // For a chosen block, its coefficients.
  const Vector& coefficients() const { return response_; }

 private:
  struct Pivot {
    Index row;
    double value;
  };

  double change(Index block);
  void sweep(Index block, double direction);
  void pivot(Index block, Index k, double direction);
  void update_response(std::size_t pivot);
  Eigen::Map<Matrix> diagonal_block(Index block);
  Eigen::Map<Vector> update(std::size_t pivot);

  const BlockRegression* regression_;
  Vector response_;
  std::vector<bool> chosen_;
  Index left_out_;
  double explained_ = 0;
  std::vector<double> changes_;  // Per block, at the last step of the descent.
  std::vector<Pivot> pivots_;
  std::vector<double> updates_;   // A column per pivot.
  std::vector<double> diagonal_;  // The swept matrix's diagonal blocks, one after another.
  std::vector<Index> diagonal_starts_;
  std::vector<double> scratch_;
};

}  // namespace difkit
