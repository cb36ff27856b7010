#pragma once

// Four doubles at a time, for the innermost loops. Keep Eigen's arithmetic out of such kernels.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#define DIFKIT_KERNEL inline __attribute__((always_inline))

// MinGW cannot align the stack for AVX.
#if defined(__x86_64__) && !defined(_WIN32) && !defined(DIFKIT_NO_DISPATCH)
#define DIFKIT_DISPATCH
#endif

namespace difkit {

constexpr std::ptrdiff_t kLanes = 4;

constexpr std::ptrdiff_t round_up(std::ptrdiff_t count, std::ptrdiff_t multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

struct Pack {
  using Lanes = double __attribute__((vector_size(32), aligned(8)));
  Lanes lanes;

  DIFKIT_KERNEL static Pack all(double x) { return {Lanes{x, x, x, x}}; }
  DIFKIT_KERNEL static Pack load(const double* from) {
    return {*reinterpret_cast<const Lanes*>(from)};
  }
  DIFKIT_KERNEL void store(double* to) const { *reinterpret_cast<Lanes*>(to) = lanes; }
  DIFKIT_KERNEL void add_to(double* to) const { *reinterpret_cast<Lanes*>(to) += lanes; }
  DIFKIT_KERNEL double sum() const { return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]); }
  DIFKIT_KERNEL double largest() const {
    const double a = lanes[0], b = lanes[1], c = lanes[2], d = lanes[3];
    return std::max(std::max(a, c), std::max(b, d));
  }
};

DIFKIT_KERNEL Pack operator+(const Pack& x, const Pack& y) { return {x.lanes + y.lanes}; }
DIFKIT_KERNEL Pack operator*(const Pack& x, const Pack& y) { return {x.lanes * y.lanes}; }
DIFKIT_KERNEL Pack operator-(const Pack& x, const Pack& y) { return {x.lanes - y.lanes}; }
DIFKIT_KERNEL Pack operator+(const Pack& x, double y) { return {x.lanes + y}; }
DIFKIT_KERNEL Pack operator*(const Pack& x, double y) { return {x.lanes * y}; }
DIFKIT_KERNEL Pack operator/(double x, const Pack& y) { return {x / y.lanes}; }
DIFKIT_KERNEL Pack max(const Pack& x, const Pack& y) {
  return {x.lanes > y.lanes ? x.lanes : y.lanes};
}
DIFKIT_KERNEL Pack min(const Pack& x, const Pack& y) {
  return {x.lanes < y.lanes ? x.lanes : y.lanes};
}

// exp(x) to 14 digits, as 2^k times a Taylor series in the remainder. x is held within +-300, so
// that the product of two results is still a normal number.
DIFKIT_KERNEL Pack exp(const Pack& unbounded) {
  using Bits = std::uint64_t __attribute__((vector_size(32), aligned(8)));
  constexpr double kRounder = 0x1.8p52;  // Adding it leaves the nearest integer in the low bits.
  const Pack x = min(max(unbounded, Pack::all(-300)), Pack::all(300));
  const Pack rounded = x * 1.4426950408889634 + kRounder;
  const Pack r = x - (rounded + -kRounder) * 0.6931471805599453;
  const Pack r2 = r * r;
  const Pack r4 = r2 * r2;
  const Pack low = (r + 1.0) + r2 * (r * (1.0 / 6) + 0.5);
  const Pack middle = (r * (1.0 / 120) + 1.0 / 24) + r2 * (r * (1.0 / 5040) + 1.0 / 720);
  const Pack high =
      (r * (1.0 / 362880) + 1.0 / 40320) + r2 * (r * (1.0 / 39916800) + 1.0 / 3628800);
  const Pack series = low + r4 * (middle + r4 * high);
  return {reinterpret_cast<Pack::Lanes>(reinterpret_cast<Bits>(series.lanes) +
                                        (reinterpret_cast<Bits>(rounded.lanes) << 52))};
}

// A stretch of an array. Both ends are multiples of kLanes.
struct Window {
  std::ptrdiff_t begin;
  std::ptrdiff_t end;
};

// Drops the packs at either end that lie wholly below `floor`, but keeps at least one.
DIFKIT_KERNEL Window narrow(const double* x, Window window, double floor) {
  while (window.begin + kLanes < window.end && Pack::load(x + window.begin).largest() < floor) {
    window.begin += kLanes;
  }
  while (window.begin + kLanes < window.end &&
         Pack::load(x + window.end - kLanes).largest() < floor) {
    window.end -= kLanes;
  }
  return window;
}

DIFKIT_KERNEL double dot(const double* x, const double* y, Window window) {
  Pack sum = Pack::all(0);
  for (auto i = window.begin; i < window.end; i += kLanes) {
    sum = sum + Pack::load(x + i) * Pack::load(y + i);
  }
  return sum.sum();
}

// The dot products of x with `count` columns that lie `stride` apart. Four at a time do not wait
// for each other's sums.
DIFKIT_KERNEL void dots(const double* x, const double* columns, std::ptrdiff_t stride,
                        std::ptrdiff_t count, Window window, double* out) {
  for (; count >= 4; count -= 4, columns += 4 * stride, out += 4) {
    Pack a = Pack::all(0), b = a, c = a, d = a;
    for (auto i = window.begin; i < window.end; i += kLanes) {
      const Pack left = Pack::load(x + i);
      a = a + left * Pack::load(columns + i);
      b = b + left * Pack::load(columns + stride + i);
      c = c + left * Pack::load(columns + 2 * stride + i);
      d = d + left * Pack::load(columns + 3 * stride + i);
    }
    out[0] = a.sum(), out[1] = b.sum(), out[2] = c.sum(), out[3] = d.sum();
  }
  for (; count > 0; --count, columns += stride) *out++ = dot(x, columns, window);
}

DIFKIT_KERNEL void add(double* to, const double* x, Window window) {
  for (auto i = window.begin; i < window.end; i += kLanes) Pack::load(x + i).add_to(to + i);
}

DIFKIT_KERNEL void add_product(double* to, const double* x, const double* y, Window window) {
  for (auto i = window.begin; i < window.end; i += kLanes) {
    (Pack::load(x + i) * Pack::load(y + i)).add_to(to + i);
  }
}

#ifdef DIFKIT_DISPATCH
template <typename Kernel>
__attribute__((target("avx2,fma"), flatten)) void run_with_avx2(const Kernel& kernel) {
  kernel();
}
#endif

// Runs a kernel, compiled a second time for AVX2 where the processor has it.
template <typename Kernel>
void vectorised(const Kernel& kernel) {
#ifdef DIFKIT_DISPATCH
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    run_with_avx2(kernel);
    return;
  }
#endif
  kernel();
}

}  // namespace difkit
