#include "numeric/executor.h"

#include <algorithm>
#include <exception>
#include <future>
#include <mutex>
#include <utility>
#include <vector>

namespace difkit {
namespace {

constexpr std::chrono::milliseconds kPollInterval(100);

// Unwinds the other threads once one has failed. Only the first failure reaches the caller.
struct Stopped : std::exception {};

}  // namespace

Executor::Executor(int threads, Poll poll)
    : threads_(std::max(threads, 1)), poll_(std::move(poll)) {}

void Executor::for_each(std::size_t count, const Task& task) {
  if (threads_ > 1 && count > 1 && !threaded_) {
    run_threaded(count, task);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    checkpoint();
    task(i);
  }
}

void Executor::checkpoint() {
  if (stopped_) throw Stopped();
  if (!poll_ || std::this_thread::get_id() != owner_) return;
  if (Clock::now() - last_poll_ < kPollInterval) return;
  last_poll_ = Clock::now();
  const auto expected = static_cast<double>(expected_);
  poll_(expected > 0 ? std::min(static_cast<double>(done_) / expected, 1.0) : 0.0);
}

void Executor::run_threaded(std::size_t count, const Task& task) {
  std::atomic<std::size_t> next{0};
  std::exception_ptr failure;
  std::once_flag first_failure;
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      std::call_once(first_failure, [&] { failure = std::current_exception(); });
      stopped_ = true;
    }
  };
  const auto drain = [&] {
    for (std::size_t i = next++; i < count; i = next++) {
      checkpoint();
      task(i);
    }
  };

  threaded_ = true;
  std::vector<std::future<void>> workers;
  guarded([&] {
    while (workers.size() + 1 < std::min<std::size_t>(threads_, count)) {
      workers.push_back(std::async(std::launch::async, [&] { guarded(drain); }));
    }
    drain();
    for (const auto& worker : workers) {
      while (worker.wait_for(kPollInterval) != std::future_status::ready) checkpoint();
    }
  });
  workers.clear();  // Joins the threads.
  threaded_ = false;
  stopped_ = false;
  if (failure) std::rethrow_exception(failure);
}

}  // namespace difkit
