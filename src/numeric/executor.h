#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <thread>

namespace difkit {

// Runs the loops of one call from R: threads, progress and interrupts.
class Executor {
 public:
  // Receives the share of work done, on the calling thread only. It throws to stop the work.
  using Poll = std::function<void(double)>;
  using Task = std::function<void(std::size_t)>;

  explicit Executor(int threads = 1, Poll poll = nullptr);

  // Runs task(0) to task(count - 1), and joins its threads before it returns or throws.
  // A loop inside a threaded loop runs on the thread that reaches it.
  void for_each(std::size_t count, const Task& task);

  // Throws if the work was stopped. Tasks that may last over 0.1 s call it as they go.
  void checkpoint();

  // Progress, in units of the caller's choice.
  void expect(std::size_t units) { expected_ += units; }
  void advance(std::size_t units = 1) { done_ += units; }

  int threads() const { return threads_; }

 private:
  using Clock = std::chrono::steady_clock;

  void run_threaded(std::size_t count, const Task& task);

  int threads_;
  Poll poll_;
  std::thread::id owner_ = std::this_thread::get_id();
  Clock::time_point last_poll_ = Clock::now();
  std::atomic<bool> threaded_{false};
  std::atomic<bool> stopped_{false};
  std::atomic<std::size_t> expected_{0};
  std::atomic<std::size_t> done_{0};
};

}  // namespace difkit
