#include "dif/draws.h"

#include <algorithm>

#include "irt/penalties.h"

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
  for (Index g = 0; g < design.group_count(); ++g) {
    for (const Item& item : design.items) item.model->put_in_order(&drawn(item.slope_row(), g));
    double& log_sd = drawn(design.log_sd_row, g);
    log_sd = std::clamp(log_sd, -2 * kLogSdBound, 2 * kLogSdBound);
  }
}

std::vector<Matrix> draw_calibrations(const Design& design, Index count,
                                      const std::function<Calibration(Index)>& draw,
                                      Executor& executor) {
  std::vector<Matrix> columns(design.columns(), Matrix(design.rows, count));
  const auto batch = [&](Index first, Index last) {
    for (Index number = first; number < last; ++number) {
      Calibration drawn = draw(number);
      return_to_domain(design, drawn);
      for (Index c = 0; c < drawn.cols(); ++c) columns[c].col(number) = drawn.col(c);
    }
  };
  in_batches(count, batch, executor);
  return columns;
}

}  // namespace difkit
