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

// An Element is what a launcher takes.
template <class T>
struct Plain {
  using Element = T;
  static T narrow(float value) { return T(value); }
};

struct Half : Plain<Fp16> {
  static constexpr const char* name = "FP16";
  static constexpr const char* architecture = "sm_75";
  static constexpr Shortfall shortfall{0x1p-11, 0x1p-25, 65504, truncation};
};

struct Brain : Plain<Bf16> {
  static constexpr const char* name = "BF16";
  static constexpr const char* architecture = "sm_80";
  static constexpr Shortfall shortfall{0x1p-8, 0x1p-134, 0x1.fep127, truncation};
};

struct Single : Plain<float> {
  static constexpr const char* name = "FP32";
  static constexpr const char* architecture = "sm_75";
  static constexpr Shortfall shortfall{};
};

// A float whose last 13 bits are zero. Only the inputs are TF32.
struct TensorFloat : Single {
  static constexpr const char* name = "TF32";
  static constexpr const char* architecture = "sm_80";
  static constexpr Shortfall shortfall{0, 0, INFINITY, truncation};
  static float narrow(float value) {
    if (std::isnan(value)) return NAN;
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    bits = (bits + 0x1000) & ~0x1fffU;
    std::memcpy(&value, &bits, sizeof bits);
    return value;
  }
};

}  // namespace precision
