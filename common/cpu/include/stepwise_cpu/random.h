// The generators that a kernel's threads carry: XORWOW and Sobol's sequence.
#pragma once

#include <cuda_runtime.h>

// Marsaglia's generator: 160 bits that are shifted and xored, and a counter.
struct curandStateXORWOW {
  unsigned d, v[5];
  int boxmuller_flag, boxmuller_flag_double;  // normal values come in pairs,
  float boxmuller_extra;                      // and the second waits here
  double boxmuller_extra_double;
};
using curandStateXORWOW_t = curandStateXORWOW;
using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;

namespace stepwise_cpu::rng {

// One dimension of the sequence. Point number i is x.
template <class Word>
struct Sobol {
  Word i, x, c;  // c is unused, and gives the state the size that it has on a card
  Word direction_vectors[8 * sizeof(Word)];
};

// These take and return values, so that the checker sees each use of a state's memory.
__device__ curandState seeded(unsigned long long seed);
__device__ curandState skipped(curandState state, unsigned long long subsequences,
                               unsigned long long values);
__device__ float2 box_muller(unsigned first, unsigned second);
__device__ double2 box_muller(double first, double second);
__device__ double inverse_normal(unsigned long long word, int bits);
__device__ void require_directions(unsigned long long first);

// In the middle of one of 2^32 or 2^53 equal parts of (0, 1], before rounding.
__device__ STEPWISE_INLINE float to_float(unsigned word) {
  return static_cast<float>(word) * 0x1p-32F + 0x1p-33F;
}
__device__ STEPWISE_INLINE double to_double(unsigned long long bits53) {
  return static_cast<double>(bits53) * 0x1p-53 + 0x1p-54;
}

}  // namespace stepwise_cpu::rng

using curandStateSobol32 = stepwise_cpu::rng::Sobol<unsigned>;
using curandStateSobol64 = stepwise_cpu::rng::Sobol<unsigned long long>;
using curandStateSobol32_t = curandStateSobol32;
using curandStateSobol64_t = curandStateSobol64;

// A subsequence is 2^67 values long.
__device__ STEPWISE_INLINE void curand_init(unsigned long long seed,
                                            unsigned long long subsequence,
                                            unsigned long long offset,
                                            curandState* state) {
  namespace rng = stepwise_cpu::rng;
  const curandState first = rng::skipped(rng::seeded(seed), subsequence, offset);
  *state = first;
}
__device__ STEPWISE_INLINE void skipahead(unsigned long long values,
                                          curandState* state) {
  const curandState later = stepwise_cpu::rng::skipped(*state, 0, values);
  *state = later;
}
__device__ STEPWISE_INLINE void skipahead_sequence(unsigned long long subsequences,
                                                   curandState* state) {
  const curandState later = stepwise_cpu::rng::skipped(*state, subsequences, 0);
  *state = later;
}

__device__ STEPWISE_INLINE unsigned curand(curandState* state) {
  unsigned* v = state->v;
  const unsigned oldest = v[0] ^ v[0] >> 2, newest = v[4];
  for (int i = 0; i < 4; ++i) v[i] = v[i + 1];
  v[4] = (oldest ^ oldest << 1) ^ (newest ^ newest << 4);
  return v[4] + (state->d += 362437);
}

__device__ STEPWISE_INLINE float curand_uniform(curandState* state) {
  return stepwise_cpu::rng::to_float(curand(state));
}
__device__ STEPWISE_INLINE double curand_uniform_double(curandState* state) {
  const unsigned long long low = curand(state), high = curand(state);
  return stepwise_cpu::rng::to_double(high << 21 ^ low);
}

__device__ STEPWISE_INLINE float2 curand_normal2(curandState* state) {
  const unsigned first = curand(state);
  return stepwise_cpu::rng::box_muller(first, curand(state));
}
__device__ STEPWISE_INLINE double2 curand_normal2_double(curandState* state) {
  const double first = curand_uniform_double(state);
  return stepwise_cpu::rng::box_muller(first, curand_uniform_double(state));
}

__device__ STEPWISE_INLINE float curand_normal(curandState* state) {
  state->boxmuller_flag = !state->boxmuller_flag;
  if (!state->boxmuller_flag) return state->boxmuller_extra;
  const float2 pair = curand_normal2(state);
  state->boxmuller_extra = pair.y;
  return pair.x;
}
__device__ STEPWISE_INLINE double curand_normal_double(curandState* state) {
  state->boxmuller_flag_double = !state->boxmuller_flag_double;
  if (!state->boxmuller_flag_double) return state->boxmuller_extra_double;
  const double2 pair = curand_normal2_double(state);
  state->boxmuller_extra_double = pair.y;
  return pair.x;
}

// Point i is the xor of the directions that the bits of i's Gray code pick out.
template <class Word>
__device__ STEPWISE_INLINE void skipahead(unsigned long long points,
                                          stepwise_cpu::rng::Sobol<Word>* state) {
  const Word i = state->i += static_cast<Word>(points);
  Word x = 0;
  for (Word gray = i ^ i >> 1; gray != 0; gray &= gray - 1) {
    x ^= state->direction_vectors[__builtin_ctzll(gray)];
  }
  state->x = x;
}

template <class Word>
__device__ STEPWISE_INLINE void curand_init(const Word* directions,
                                            unsigned long long offset,
                                            stepwise_cpu::rng::Sobol<Word>* state) {
  stepwise_cpu::rng::require_directions(directions[0]);
  for (unsigned bit = 0; bit < 8 * sizeof(Word); ++bit) {
    state->direction_vectors[bit] = directions[bit];
  }
  state->i = state->c = 0;
  skipahead(offset, state);
}

// From one Gray code to the next, one bit changes.
template <class Word>
__device__ STEPWISE_INLINE Word curand(stepwise_cpu::rng::Sobol<Word>* state) {
  constexpr Word top_bit = Word{1} << (8 * sizeof(Word) - 1);
  const Word point = state->x;
  state->x = point ^ state->direction_vectors[__builtin_ctzll(++state->i | top_bit)];
  return point;
}

template <class Word>
__device__ STEPWISE_INLINE float curand_uniform(stepwise_cpu::rng::Sobol<Word>* state) {
  return stepwise_cpu::rng::to_float(curand(state) >> (8 * sizeof(Word) - 32));
}
__device__ STEPWISE_INLINE double curand_uniform_double(curandStateSobol32* state) {
  return (curand(state) + 1.0) * 0x1p-32;
}
__device__ STEPWISE_INLINE double curand_uniform_double(curandStateSobol64* state) {
  return stepwise_cpu::rng::to_double(curand(state) >> 11);
}

// Box and Muller's pairs would spoil the even spread of the points.
template <class Word>
__device__ STEPWISE_INLINE float curand_normal(stepwise_cpu::rng::Sobol<Word>* state) {
  const Word word = curand(state) >> (8 * sizeof(Word) - 32);
  return static_cast<float>(stepwise_cpu::rng::inverse_normal(word, 32));
}
__device__ STEPWISE_INLINE double curand_normal_double(curandStateSobol32* state) {
  return stepwise_cpu::rng::inverse_normal(curand(state), 32);
}
__device__ STEPWISE_INLINE double curand_normal_double(curandStateSobol64* state) {
  return stepwise_cpu::rng::inverse_normal(curand(state) >> 11, 53);
}

template <class State>
__device__ STEPWISE_INLINE float curand_log_normal(State* state, float mean,
                                                   float deviation) {
  return __builtin_expf(mean + deviation * curand_normal(state));
}
template <class State>
__device__ STEPWISE_INLINE double curand_log_normal_double(State* state, double mean,
                                                           double deviation) {
  return __builtin_exp(mean + deviation * curand_normal_double(state));
}
