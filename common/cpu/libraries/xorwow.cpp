// Seeding XORWOW, and jumping ahead in its sequence.
//
// A step only shifts and xors the 160 bits, so it multiplies them by a matrix over
// GF(2). Squaring that matrix n times gives the one that takes 2^n steps at once.
#include <algorithm>
#include <array>
#include <vector>

#include "stepwise_cpu/random.h"

namespace stepwise_cpu::rng {
namespace {

constexpr int words = 5, subsequence_bits = 67;
using Bits = std::array<unsigned, words>;
using Jump = std::array<Bits, std::size_t{32} * words>;  // what each single bit becomes

Bits after(const Jump& jump, const Bits& bits) {
  Bits sum{};
  for (int word = 0; word < words; ++word) {
    for (unsigned rest = bits[word]; rest != 0; rest &= rest - 1) {
      const Bits& term = jump[32 * word + __builtin_ctz(rest)];
#pragma GCC unroll 5
      for (int i = 0; i < words; ++i) sum[i] ^= term[i];
    }
  }
  return sum;
}

std::vector<Jump> make_jumps() {
  std::vector<Jump> jumps(subsequence_bits + 64);
  for (int bit = 0; bit < 32 * words; ++bit) {
    curandState state{};
    state.v[bit / 32] = 1U << bit % 32;
    curand(&state);
    std::copy_n(state.v, words, jumps[0][bit].begin());
  }
  for (std::size_t n = 1; n < jumps.size(); ++n) {
    for (int bit = 0; bit < 32 * words; ++bit) {
      jumps[n][bit] = after(jumps[n - 1], jumps[n - 1][bit]);
    }
  }
  return jumps;
}

// Takes count * 2^shift steps.
Bits advanced(Bits bits, unsigned long long count, int shift) {
  static const auto& jumps = *new std::vector<Jump>(make_jumps());  // outlives main
  for (; count != 0; count &= count - 1) {
    bits = after(jumps[shift + __builtin_ctzll(count)], bits);
  }
  return bits;
}

}  // namespace

// Marsaglia's starting values, stirred by the constants that give cuRAND's sequences.
curandState seeded(unsigned long long seed) {
  const unsigned low = (static_cast<unsigned>(seed) ^ 0xaad26b49U) * 1099087573U;
  const unsigned high = (static_cast<unsigned>(seed >> 32) ^ 0xf7dcefddU) * 2591861531U;
  return {6615241 + low + high,
          {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high,
           5783321 + low},
          0,
          0,
          0,
          0};
}

curandState skipped(curandState state, unsigned long long subsequences,
                    unsigned long long values) {
  Bits bits{};
  std::copy_n(state.v, words, bits.begin());
  bits = advanced(advanced(bits, subsequences, subsequence_bits), values, 0);
  std::copy_n(bits.begin(), words, state.v);
  // After a whole subsequence, the 32-bit counter is back where it was.
  state.d += 362437 * static_cast<unsigned>(values);
  return state;
}

}  // namespace stepwise_cpu::rng
