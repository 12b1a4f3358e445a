// Kernels that are not in the book, on which the profiler's model is tried as well.
// Without an argument it lists them. With a name it runs that one, and prints its
// time, measured or predicted, as a step does.
#include <cstdio>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "stepwise/device_buffer.hpp"
#include "stepwise/gpu/forecast.hpp"
#include "stopwatch.cuh"
#include "trial_kernels.cuh"

namespace {

constexpr int elements = 1 << 25;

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
      {"blur", [=] { blur<<<1536 * 1536 / threads, threads>>>(x, y, 1536); }},
      {"row_sums", [=] { sum_rows<<<16, threads>>>(x, y, 4096); }},
      {"n_body",
       [=] { attract<<<16, threads>>>(reinterpret_cast<float4*>(x), y, 4096); }},
      {"mandelbrot",
       [=] { mandelbrot<<<1024 * 1024 / threads, threads>>>(words, 1024); }},
      {"division", [=] { divide<<<264, threads>>>(words, 1000, 512); }},
      {"links",
       [=] {
         follow_links<<<64, threads>>>(reinterpret_cast<unsigned*>(x), words, elements,
                                       128);
       }},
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
  const auto predicted = stepwise::forecast();
  if (!predicted) throw std::runtime_error("this needs a GPU, or the profiler");
  const auto& [us, limit, card] = *predicted;
  stepwise::check(cudaDeviceSynchronize());
  std::printf("{\"predicted_us\": %.6g, \"limit\": \"%s\"}\n", us, limit.c_str());
  return 0;
} catch (...) {
  return stepwise::report_error();
}
