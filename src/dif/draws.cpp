#include "dif/draws.h"

#include <algorithm>

#include "irt/model.h"

namespace difkit {

void in_batches(Index draws, const std::function<void(Index, Index)>& work, Executor& executor) {
  constexpr Index kBatch = 25;
  executor.expect(draws);
  executor.for_each((draws + kBatch - 1) / kBatch, [&](std::size_t batch) {
    const Index first = static_cast<Index>(batch) * kBatch;
    const Index last = std::min(first + kBatch, draws);
    work(first, last);
    executor.advance(last - first);
  });
}

void return_to_domain(const Design& design, Calibration& drawn) {
  for (Index g = 0; g < drawn.cols(); ++g) {
    for (const Item& item : design.items) put_in_order(item, &drawn(item.offset, g));
    double& log_sd = drawn(design.log_sd_row(), g);
    log_sd = std::clamp(log_sd, -2 * kLogSdBound, 2 * kLogSdBound);
  }
}

void draw_calibrations(const Design& design, const Constraints& constraints, const Gaussian& fit,
                       Eigen::Map<Matrix> out, Executor& executor) {
  const auto batch = [&](Index first, Index last) {
    for (Index number = first; number < last; ++number) {
      Calibration drawn = constraints.expand(fit.draw(number));
      return_to_domain(design, drawn);
      std::copy_n(drawn.data(), drawn.size(), &out(0, number));
    }
  };
  in_batches(out.cols(), batch, executor);
}

}  // namespace difkit
