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

void draw_calibrations(const Design& design, const Constraints& constraints, const Gaussian& fit,
                       const std::function<Calibration(const Calibration&)>& link,
                       Eigen::Map<Matrix> out, Executor& executor) {
  const auto draw = [&](Index number) {
    Calibration drawn = constraints.expand(fit.draw(number));
    if (link) drawn = link(drawn);
    // A normal draw can leave the domain when an estimate is near its edge, or very uncertain.
    for (Index g = 0; g < drawn.cols(); ++g) {
      for (const Item& item : design.items) put_in_order(item, &drawn(item.offset, g));
      double& log_sd = drawn(design.log_sd_row(), g);
      log_sd = std::clamp(log_sd, -2 * kLogSdBound, 2 * kLogSdBound);
    }
    std::copy_n(drawn.data(), drawn.size(), &out(0, number));
  };
  const auto batch = [&](Index first, Index last) {
    for (Index number = first; number < last; ++number) draw(number);
  };
  in_batches(out.cols(), batch, executor);
}

}  // namespace difkit
