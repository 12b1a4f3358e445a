// Filling arrays with random numbers, in the order in which cuRAND does.
#include <algorithm>
#include <functional>

#include "libraries/complaints.hpp"
#include "libraries/generators.hpp"
#include "libraries/sobol.hpp"
#include "runtime/errors.hpp"
#include "runtime/queue.hpp"

using namespace stepwise_cpu;
using namespace stepwise_cpu::rng;
using std::size_t;

namespace {

using Fill = std::function<void()>;

// As if this many threads, each with a subsequence of its own, took turns to draw.
constexpr size_t threads = 4096;

void make_states(curandGenerator_st& generator) {
  generator.states = std::make_shared<std::vector<curandState>>(threads);
  for (size_t i = 0; i < threads; ++i) {
    const auto turns = generator.offset / threads + (i < generator.offset % threads);
    curand_init(generator.seed, i, turns, &(*generator.states)[i]);
  }
}

// A turn draws one value, or both of a pair of normal ones.
template <class T, class Draw>
Fill from_xorwow(curandGenerator_st& generator, T* out, size_t n, size_t per_turn,
                 Draw draw) {
  if (!generator.states) make_states(generator);
  const size_t first = generator.offset % threads;
  generator.offset += n / per_turn;
  return [=, states = generator.states] {
    for (size_t i = 0; i < n; ++i) {
      out[i] = static_cast<T>(draw(&(*states)[(first + i / per_turn) % threads]));
    }
  };
}

// All the points' first coordinates come first, then all their second, and so on.
template <class Word, class T, class Draw>
Fill from_sobol(curandGenerator_st& generator, T* out, size_t n, Draw draw) {
  const unsigned dimensions = generator.dimensions;
  const size_t points = n / dimensions, first = generator.offset;
  generator.offset += points;
  return [=] {
    for (unsigned dimension = 0; dimension < dimensions; ++dimension) {
      Sobol<Word> state{};
      compute_directions(dimension, state.direction_vectors);
      skipahead(first, &state);
      for (size_t i = 0; i < points; ++i) {
        out[dimension * points + i] = static_cast<T>(draw(&state));
      }
    }
  };
}

template <class T, class Draw>
curandStatus_t generate(const std::string& name, Address caller,
                        curandGenerator_t generator, T* out, size_t n, size_t per_turn,
                        Draw draw) {
  if (const curandStatus_t status = validate(generator, caller)) return status;
  const int bits = generator->sobol_bits;
  if (std::is_integral_v<T> && (sizeof(T) == 8) != (bits == 64)) {
    return refuse(CURAND_STATUS_TYPE_ERROR, caller,
                  "this generator's integers are of another size");
  }
  const size_t multiple = bits == 0 ? per_turn : generator->dimensions;
  if (n % multiple != 0) {
    return refuse(CURAND_STATUS_LENGTH_NOT_MULTIPLE, caller,
                  "the count must be a multiple of " + std::to_string(multiple));
  }
  if (n == 0) return CURAND_STATUS_SUCCESS;
  const size_t bytes = std::min(n, SIZE_MAX / sizeof(T)) * sizeof(T);
  if (generator->on_host) {
    const Allocation* allocation = arena::near(address_of(out));
    if (out == nullptr ||
        (allocation != nullptr && allocation->space < Space::managed)) {
      return refuse(CURAND_STATUS_LAUNCH_FAILURE, caller,
                    "a generator from curandCreateGeneratorHost fills host memory");
    }
  } else if (!require_device_range(out, bytes, name + ": the array", caller)) {
    return CURAND_STATUS_LAUNCH_FAILURE;
  }

  Fill fill;
  if (bits == 0) fill = from_xorwow(*generator, out, n, per_turn, draw);
  if (bits == 32) fill = from_sobol<unsigned>(*generator, out, n, draw);
  if (bits == 64) fill = from_sobol<unsigned long long>(*generator, out, n, draw);
  if (generator->on_host) {
    fill();
    return CURAND_STATUS_SUCCESS;
  }
  const auto run = [=] {
    touch(out, bytes, Use::write);
    fill();
  };
  return submit(generator->stream, {name, caller, run}) == cudaSuccess
             ? CURAND_STATUS_SUCCESS
             : CURAND_STATUS_PREEXISTING_FAILURE;
}

}  // namespace

#define GENERATE(per_turn, value)                         \
  generate(__func__, CALLER, generator, out, n, per_turn, \
           [=](auto* state) { return value; })

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* out, size_t n) {
  return GENERATE(1, curand(state));
}
curandStatus_t curandGenerateLongLong(curandGenerator_t generator,
                                      unsigned long long* out, size_t n) {
  return GENERATE(1, curand(state));
}
curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* out,
                                     size_t n) {
  return GENERATE(1, curand_uniform(state));
}
curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* out,
                                           size_t n) {
  return GENERATE(1, curand_uniform_double(state));
}
curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* out, size_t n,
                                    float mean, float deviation) {
  return GENERATE(2, mean + deviation * curand_normal(state));
}
curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* out,
                                          size_t n, double mean, double deviation) {
  return GENERATE(2, mean + deviation * curand_normal_double(state));
}
curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* out,
                                       size_t n, float mean, float deviation) {
  return GENERATE(2, curand_log_normal(state, mean, deviation));
}
curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* out,
                                             size_t n, double mean, double deviation) {
  return GENERATE(2, curand_log_normal_double(state, mean, deviation));
}
