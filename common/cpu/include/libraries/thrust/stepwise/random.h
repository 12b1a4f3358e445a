// Thrust's default engine and its uniform distributions, which device code may use.
#pragma once

#include <cstdint>
#include <limits>

namespace thrust {
namespace random {

// Park and Miller's generator, with the same numbers as std::minstd_rand.
class minstd_rand {
 public:
  using result_type = std::uint32_t;
  static constexpr result_type min = 1, max = 2147483646;

  explicit minstd_rand(result_type value = 1) { seed(value); }
  void seed(result_type value = 1) { state_ = value % prime == 0 ? 1 : value % prime; }
  result_type operator()() { return state_ = state_ * multiplier % prime; }

  // By repeated squaring, because each element skips to its own place.
  void discard(unsigned long long count) {
    for (std::uint64_t power = multiplier; count > 0; count /= 2) {
      if (count % 2 == 1) state_ = state_ * power % prime;
      power = power * power % prime;
    }
  }

 private:
  static constexpr std::uint64_t multiplier = 48271, prime = 2147483647;
  result_type state_;
};
using default_random_engine = minstd_rand;

template <class T = double>
class uniform_real_distribution {
 public:
  explicit uniform_real_distribution(T low = 0, T high = 1) : low_(low), high_(high) {}
  template <class Engine>
  T operator()(Engine& engine) const {
    const T unit = T(engine() - Engine::min) / (T(Engine::max - Engine::min) + 1);
    return unit * (high_ - low_) + low_;
  }

 private:
  T low_, high_;
};

template <class T = int>
class uniform_int_distribution {
  static constexpr T most = std::numeric_limits<T>::max();
  uniform_real_distribution<double> real_;

 public:
  explicit uniform_int_distribution(T low = 0, T high = most)
      : real_(low, high + 1.0) {}
  template <class Engine>
  T operator()(Engine& engine) const {
    return static_cast<T>(real_(engine));
  }
};

}  // namespace random

using namespace random;

}  // namespace thrust
