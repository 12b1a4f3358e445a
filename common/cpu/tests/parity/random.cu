// cuRAND's sequences. Normal values are sums with few digits, as their last bits
// differ.
#include <curand_kernel.h>

#include <vector>

#include "show.cuh"

constexpr int threads = 64, dimensions = 10, count = 10000;

struct Draws {
  unsigned long long words[threads];
  float floats[threads], normals[threads];
  double doubles[threads], wide_normals[threads];
};

template <class State>
__device__ void draw(State* state, Draws* out) {
  const int i = threadIdx.x;
  out->words[i] = curand(state);
  out->floats[i] = curand_uniform(state);
  out->doubles[i] = curand_uniform_double(state);
  out->normals[i] = out->wide_normals[i] = 0;
  for (int k = 1; k <= 3; ++k) {
    out->normals[i] += k * curand_normal(state);
    out->wide_normals[i] += k * curand_normal_double(state);
  }
}

__global__ void xorwow(unsigned long long seed, unsigned long long scale,
                       curandState* states, Draws* out) {
  curandState* state = &states[threadIdx.x];
  curand_init(seed, threadIdx.x * scale, threadIdx.x % 5 * scale, state);
  skipahead(threadIdx.x % 3, state);
  skipahead_sequence(threadIdx.x % 2, state);
  draw(state, out);
}

template <class State, class Directions>
__global__ void sobol(Directions* directions, Draws* out) {
  State state;
  curand_init(directions[threadIdx.x % dimensions], threadIdx.x * 60000007u, &state);
  draw(&state, out);
}

template <class T>
void show_sum(const char* name, const T* values, int size) {
  double sum = 0;
  for (int i = 0; i < size; ++i) sum += i % 2 == 0 ? values[i] : -values[i];
  printf("%s: %.3f ... %.1f\n", name, values[1], sum);
}

void report(const char* name, const Draws* draws) {
  printf("%s\n", name);
  show("  integers", draws->words, threads);
  show("  floats", draws->floats, threads);
  show("  doubles", draws->doubles, threads);
  show_sum("  normal floats", draws->normals, threads);
  show_sum("  normal doubles", draws->wide_normals, threads);
}

template <class State, class Directions>
void sobol_in_kernel(const char* name, const Directions* table, Draws* draws) {
  Directions* directions = managed<Directions>(dimensions);
  memcpy(directions, table, dimensions * sizeof(Directions));
  sobol<State><<<1, threads>>>(directions, draws);
  report(name, draws);
}

// Each call goes on where the one before it stopped.
void by_the_array(const char* name, curandRngType_t type) {
  printf("%s\n", name);
  curandGenerator_t generator = nullptr;
  curandCreateGenerator(&generator, type);
  if (type == CURAND_RNG_PSEUDO_DEFAULT) {
    curandSetPseudoRandomGeneratorSeed(generator, 2024);
  } else {
    curandSetQuasiRandomGeneratorDimensions(generator, dimensions);
  }
  curandSetGeneratorOffset(generator, 5000);
  float* floats = managed<float>(count);
  double* doubles = managed<double>(count);
  for (int call = 0; call < 2; ++call) {
    curandGenerateUniform(generator, floats, count);
    show("  floats", floats, count);
  }
  curandSetGeneratorOffset(generator, 0);
  curandGenerateUniformDouble(generator, doubles, count);
  show("  doubles", doubles, count);
  curandSetGeneratorOffset(generator, 0);
  curandGenerateNormal(generator, floats, count, 1, 2);
  curandSetGeneratorOffset(generator, 0);
  curandGenerateNormalDouble(generator, doubles, count, 1, 2);
  cudaDeviceSynchronize();
  show_sum("  normal floats", floats, count);
  show_sum("  normal doubles", doubles, count);
  curandDestroyGenerator(generator);
}

int main() {
  Draws* draws = managed<Draws>(1);
  curandState* states = nullptr;
  cudaMalloc(&states, threads * sizeof(curandState));
  xorwow<<<1, threads>>>(1234, 1, states, draws);
  report("XORWOW", draws);
  xorwow<<<1, threads>>>(0xfedcba9876543210, 0x0400123456789abd, states, draws);
  report("XORWOW, far ahead", draws);

  curandDirectionVectors32_t* narrow = nullptr;
  curandDirectionVectors64_t* wide = nullptr;
  curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  show("32-bit directions", narrow[0], 32 * dimensions);
  show("64-bit directions", wide[0], 64 * dimensions);
  sobol_in_kernel<curandStateSobol32>("Sobol32", narrow, draws);
  sobol_in_kernel<curandStateSobol64>("Sobol64", wide, draws);

  by_the_array("XORWOW, by the array", CURAND_RNG_PSEUDO_DEFAULT);
  by_the_array("Sobol32, by the array", CURAND_RNG_QUASI_SOBOL32);
  by_the_array("Sobol64, by the array", CURAND_RNG_QUASI_SOBOL64);

  curandGenerator_t on_host = nullptr;
  std::vector<unsigned> words(count);
  curandCreateGeneratorHost(&on_host, CURAND_RNG_PSEUDO_XORWOW);
  curandGenerate(on_host, words.data(), count);
  show("on the host", words.data(), count);
  curandDestroyGenerator(on_host);
}
