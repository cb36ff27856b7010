#pragma once

#include <vector>

#include "irt/design.h"

namespace difkit {

// The chain rule from a column's own scale to the reference's. The own slope is a * sd, and own
// intercept k is d[k] + steps(k) * a * mean.
//
// It works in place, on terms that may be by some of the column's rows only. Their last two places
// are the mean and the log of the SD, and must start as 0.
class CommonScale {
 public:
  // An item's slope has the place `first`, and the parameters `others` follow it.
  struct Places {
    const Item* item;
    Index first;
    Span others;
  };

  // For terms by all rows.
  static std::vector<Places> all_places(const Layout& layout);

  // The places and the column, which is on the reference's scale, must outlive this.
  CommonScale(const Layout& layout, const std::vector<Places>& places, const VectorView& column)
      : places_(places), column_(column.data()), link_(link_of(layout, column)) {}

  void carry_gradient(Eigen::Ref<Vector> gradient) const;

  // For a matrix with a column per place.
  void carry_columns(Eigen::Ref<Matrix> table) const;

  void carry_variance(Eigen::Ref<Matrix> variance) const;

  // The gradient must still be on the own scale.
  void carry_information(Eigen::Ref<Matrix> information, const VectorView& gradient) const;

 private:
  template <typename At>
  void carry(const At& at, Index size) const;

  const std::vector<Places>& places_;
  const double* column_;
  Link link_;
};

}  // namespace difkit
