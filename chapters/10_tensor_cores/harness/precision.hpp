// The kinds of number that the steps are given, as the host sees them.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "../tensor_cores.hpp"
#include "stepwise/verify_product.hpp"

namespace precision {

using stepwise::Shortfall;

// A tensor core drops what lies below the last place of its sum, at worst once a term.
constexpr double truncation = 0x1p-23;

template <class To, class From>
To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to{};
  std::memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

// An Element is what a launcher takes. The host keeps its bits in a Stored.
template <class T>
struct SixteenBits {
  using Element = T;
  using Stored = std::uint16_t;
  static Stored narrow(float value) { return same_bits<Stored>(T(value)); }
  static float widen(Stored bits) { return same_bits<T>(bits); }
};

struct Half : SixteenBits<Fp16> {
  static constexpr const char* name = "FP16";
  static constexpr const char* architecture = "sm_75";
  static constexpr Shortfall shortfall{0x1p-11, 0x1p-25, 65504, truncation};
};

struct Brain : SixteenBits<Bf16> {
  static constexpr const char* name = "BF16";
  static constexpr const char* architecture = "sm_80";
  static constexpr Shortfall shortfall{0x1p-8, 0x1p-134, 0x1.fep127, truncation};
};

struct Single {
  using Element = float;
  using Stored = float;
  static constexpr const char* name = "FP32";
  static constexpr const char* architecture = "sm_75";
  static constexpr Shortfall shortfall{};
  static float narrow(float value) { return value; }
  static float widen(float value) { return value; }
};

// A float whose last 13 bits are zero. Only the inputs are TF32.
struct TensorFloat : Single {
  static constexpr const char* name = "TF32";
  static constexpr const char* architecture = "sm_80";
  static constexpr Shortfall shortfall{0, 0, INFINITY, truncation};
  static float narrow(float value) {
    if (std::isnan(value)) return NAN;
    return same_bits<float>((same_bits<std::uint32_t>(value) + 0x1000) & ~0x1fffU);
  }
};

}  // namespace precision
