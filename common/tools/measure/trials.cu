// Kernels that are not in the book, on which the profiler's model is tried as well.
// Without an argument it lists them. With a name it runs that one, and prints its
// time, measured or predicted, as a step does.
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "stepwise/device_buffer.hpp"
#include "stepwise/gpu/forecast.hpp"
#include "stopwatch.cuh"

namespace {

constexpr int threads = 256, elements = 1 << 25;

__device__ int number() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void saxpy(const float* x, float* y, int stride) {
  y[number() * stride] += 2 * x[number() * stride];
}

__global__ void add_all(const float* x, float* y, int count) {
  for (int i = number(); i < count; i += gridDim.x * blockDim.x) y[i] += x[i];
}

__global__ void sum_alone(const float* x, float* y, int count) {
  float sum = 0;
  for (int i = 0; i < count; ++i) sum += x[i];
  *y = sum;
}

__global__ void add_chunk(const float* x, float* y, int each) {
  for (int i = number() * each; i < (number() + 1) * each; ++i) y[i] += x[i];
}

template <class T>
__global__ void count(T* counters, int different) {
  atomicAdd(&counters[number() % different * 32], T{1});
}

__global__ void count_once(unsigned* counter) { atomicAdd(counter, 1); }

__global__ void count_in_shared(float* y, int trips) {
  __shared__ float total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  for (int i = 0; i < trips; ++i) atomicAdd(&total, 1.0f);
  __syncthreads();
  if (threadIdx.x == 0) y[blockIdx.x] = total;
}

__global__ void read_banks(float* y, int stride, int trips) {
  __shared__ float values[2048];
  for (int i = threadIdx.x; i < 2048; i += threads) values[i] = i;
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < trips; ++i) sum += values[threadIdx.x % 32 * stride + i % 1024];
  y[number()] = sum;
}

template <class T>
__global__ void iterate(T* y, T factor, int trips) {
  T value = number();
  for (int i = 0; i < trips; ++i) value = value * factor + 1;
  y[number()] = value;
}

__global__ void shift_bits(unsigned* y, int trips) {
  unsigned bits = number() + 1;
  for (int i = 0; i < trips; ++i) {
    bits ^= bits << 13;
    bits ^= bits >> 17;
    bits ^= bits << 5;
  }
  y[number()] = bits;
}

__global__ void call_functions(float* y, int trips) {
  float value = 0.001f * threadIdx.x;
  for (int i = 0; i < trips; ++i) value = sinf(value) + expf(-value) / sqrtf(value + 2);
  y[number()] = value;
}

// Each chunk goes to the device, is worked on, and comes back.
void pipeline(float* host, float* device, int stream_count) {
  constexpr int chunks = 8, each = 1 << 20;
  static const std::vector<cudaStream_t> streams = [] {
    std::vector<cudaStream_t> made(chunks);
    for (cudaStream_t& stream : made) stepwise::check(cudaStreamCreate(&stream));
    return made;
  }();
  for (int i = 0; i < chunks; ++i) {
    cudaStream_t stream = streams[i % stream_count];
    float *here = host + i * each, *there = device + i * each;
    stepwise::check(
        cudaMemcpyAsync(there, here, each * sizeof(float), cudaMemcpyDefault, stream));
    iterate<<<1, 32, 0, stream>>>(there, 0.5f, 1 << 15);
    stepwise::check(
        cudaMemcpyAsync(here, there, each * sizeof(float), cudaMemcpyDefault, stream));
  }
}

std::map<std::string, std::function<void()>> trials(float* x, float* y, float* host) {
  auto* words = reinterpret_cast<unsigned*>(y);
  auto* doubles = reinterpret_cast<double*>(y);
  return {
      {"streaming", [=] { saxpy<<<elements / 2 / threads, threads>>>(x, y, 1); }},
      {"streaming_in_a_loop", [=] { add_all<<<1024, threads>>>(x, y, elements / 2); }},
      {"stride_2", [=] { saxpy<<<elements / 4 / threads, threads>>>(x, y, 2); }},
      {"stride_8", [=] { saxpy<<<elements / 8 / threads, threads>>>(x, y, 8); }},
      {"stride_32", [=] { saxpy<<<elements / 32 / threads, threads>>>(x, y, 32); }},
      {"chunks", [=] { add_chunk<<<256, threads>>>(x, y, 64); }},
      {"one_thread", [=] { add_all<<<1, 1>>>(x, y, 1 << 16); }},
      {"one_thread_sum", [=] { sum_alone<<<1, 1>>>(x, y, 1 << 17); }},
      {"one_thread_arithmetic", [=] { iterate<<<1, 1>>>(y, 0.5f, 1 << 17); }},
      {"one_warp", [=] { add_all<<<1, 32>>>(x, y, 1 << 18); }},
      {"one_block", [=] { add_all<<<1, threads>>>(x, y, 1 << 20); }},
      {"one_large_block", [=] { add_all<<<1, 1024>>>(x, y, 1 << 22); }},
      {"tiny_blocks", [=] { saxpy<<<1 << 18, 1>>>(x, y, 1); }},
      {"one_counter", [=] { count_once<<<1 << 14, threads>>>(words); }},
      {"one_counter_by_index", [=] { count<<<1 << 12, threads>>>(words, 1); }},
      {"one_float_counter", [=] { count<<<1 << 10, threads>>>(y, 1); }},
      {"eight_counters", [=] { count<<<1 << 12, threads>>>(words, 8); }},
      {"one_shared_counter", [=] { count_in_shared<<<256, threads>>>(y, 4); }},
      {"no_conflicts", [=] { read_banks<<<256, threads>>>(y, 1, 2048); }},
      {"4_way_conflicts", [=] { read_banks<<<256, threads>>>(y, 4, 1024); }},
      {"32_way_conflicts", [=] { read_banks<<<256, threads>>>(y, 32, 256); }},
      {"fp32", [=] { iterate<<<264, threads>>>(y, 0.5f, 8192); }},
      {"fp64", [=] { iterate<<<512, threads>>>(doubles, 0.5, 3072); }},
      {"integers", [=] { shift_bits<<<512, threads>>>(words, 1024); }},
      {"one_stream", [=] { pipeline(host, y, 1); }},
      {"two_streams", [=] { pipeline(host, y, 2); }},
      {"eight_streams", [=] { pipeline(host, y, 8); }},
      {"functions", [=] { call_functions<<<512, threads>>>(y, 256); }},
  };
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) {
    for (const auto& trial : trials(nullptr, nullptr, nullptr))
      std::puts(trial.first.c_str());
    return 0;
  }
  stepwise::DeviceBuffer<float> x(elements), y(elements);
  float* host = nullptr;
  stepwise::check(cudaMallocHost(&host, x.bytes() / 4));
  std::fill_n(host, elements / 4, 1.0f);
  const auto run = trials(x.data(), y.data(), host).at(argv[1]);
  const auto fill = [&] {  // which leaves L2 in the same state before every run
    stepwise::check(cudaMemset(x.data(), 1, x.bytes()));
    stepwise::check(cudaMemset(y.data(), 1, y.bytes()));
  };
  if (stepwise::on_gpu()) {
    std::printf("{\"ms\": %.6g}\n", nanoseconds(run, fill) / 1e6);
    return 0;
  }
  fill();
  stepwise::forecast();
  run();
  const auto [us, limit, card] = stepwise::forecast().value();
  stepwise::check(cudaDeviceSynchronize());
  std::printf("{\"predicted_us\": %.6g, \"limit\": \"%s\"}\n", us, limit.c_str());
  return 0;
} catch (...) {
  return stepwise::report_error();
}
