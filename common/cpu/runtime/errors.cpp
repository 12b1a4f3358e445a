#include "runtime/errors.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <utility>

#include "runtime/observer.hpp"
#include "runtime/printing.hpp"

namespace {

thread_local cudaError_t last_error = cudaSuccess;
std::atomic<cudaError_t> sticky = cudaSuccess;
std::atomic<bool> was_read = false;

const char* name_of(cudaError_t error) {
#define NAME(name, number, text) \
  if (error == (name)) return #name;
  STEPWISE_ERRORS(NAME)
  return "unrecognized error code";
}

cudaError_t reading(cudaError_t error) {
  if (error != cudaSuccess) was_read = true;
  return error;
}

}  // namespace

namespace stepwise_cpu {

cudaError_t fail(cudaError_t error) { return last_error = error; }

cudaError_t misuse(cudaError_t error, Address caller, const std::string& what) {
  if (sticky != cudaSuccess) return status();
  observer().call_refused(caller, what + " (" + name_of(error) + ")");
  return fail(error);
}

cudaError_t sticky_error() { return sticky; }
void set_sticky_error(cudaError_t error) { sticky = error; }
cudaError_t status() { return sticky == cudaSuccess ? cudaSuccess : fail(sticky); }
bool error_was_read() { return was_read; }

void stop(const std::string& why) {
  std::cout.flush();
  flush_device_output();
  std::fflush(nullptr);
  std::fprintf(stderr, "error: %s\n", why.c_str());
  end_with(3);
}

void end_with(int status) {
  std::cout.flush();
  std::fflush(nullptr);
  std::quick_exit(status);  // runs no destructor, but lets the view write its page
}

}  // namespace stepwise_cpu

cudaError_t cudaGetLastError() {
  return reading(std::exchange(last_error, cudaSuccess));
}
cudaError_t cudaPeekAtLastError() { return reading(last_error); }

const char* cudaGetErrorName(cudaError_t error) { return name_of(reading(error)); }

const char* cudaGetErrorString(cudaError_t error) {
  reading(error);
#define TEXT(name, number, text) \
  if (error == (name)) return text;
  STEPWISE_ERRORS(TEXT)
  return "unrecognized error code";
}
