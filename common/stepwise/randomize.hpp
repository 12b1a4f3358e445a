// Seeded random inputs that are the same on every platform. The distributions of
// <random> are not: each standard library computes them in its own way.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "stepwise/host/parallel.hpp"
#include "stepwise/matrix.hpp"

namespace stepwise {

constexpr std::uint64_t default_seed = 1;

// The SplitMix64 generator. Its state is a counter, so it can skip ahead at no cost.
class Random {
 public:
  explicit Random(std::uint64_t seed = default_seed) : counter_(seed) {}

  void skip(Index draws) { counter_ += static_cast<std::uint64_t>(draws) * step; }

  constexpr std::uint64_t bits() {
    std::uint64_t mixed = counter_ += step;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  // Uniform from low to high, both included.
  template <class T>
  T uniform(T low, T high) {
    if constexpr (std::is_integral_v<T>) {
      const auto start = static_cast<std::uint64_t>(low);
      const __uint128_t span =
          __uint128_t{static_cast<std::uint64_t>(high) - start} + 1;
      return static_cast<T>(start + static_cast<std::uint64_t>((span * bits()) >> 64));
    } else {
      // All 64 bits go in, so small values get full mantissas too. The explicit fma
      // rounds once, whatever the compiler would have made of x * y + z.
      const double unit = static_cast<double>(static_cast<Index>(bits())) * 0x1p-63;
      return static_cast<T>(
          std::fma(unit, high / 2.0 - low / 2.0, high / 2.0 + low / 2.0));
    }
  }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;
  std::uint64_t counter_;
};

// Fills the matrix and advances `random`, so the next matrix differs from this one.
template <class T>
void randomize(Matrix<T>& matrix, Random& random, T low, T high) {
  parallel_ranges(matrix.size(), 4, [&](Index first, Index last) {
    Random part = random;
    part.skip(first);
    for (Index i = first; i < last; ++i) matrix.data()[i] = part.uniform(low, high);
  });
  random.skip(matrix.size());
}

// Signed values by default: their sums stay small, so that errors stand out.
template <class T>
void randomize(Matrix<T>& matrix, Random& random) {
  static_assert(std::is_floating_point_v<T>, "give the range of random integers");
  randomize<T>(matrix, random, -1, 1);
}

template <class T>
Matrix<T> random_matrix(Index rows, Index cols, Random& random) {
  Matrix<T> matrix(rows, cols);
  randomize(matrix, random);
  return matrix;
}

}  // namespace stepwise
