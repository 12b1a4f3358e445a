#include "scheduler/launch.hpp"

#include <cxxabi.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "runtime/device.hpp"
#include "runtime/errors.hpp"
#include "runtime/kernels.hpp"
#include "runtime/queue.hpp"
#include "scheduler/block.hpp"
#include "scheduler/host_pointers.hpp"
#include "scheduler/workers.hpp"

namespace stepwise_cpu {
namespace {

thread_local Configuration* pending = nullptr;

bool within(dim3 extent, const int* limits) {
  const auto fits = [](unsigned value, unsigned most) { return value - 1 < most; };
  return fits(extent.x, limits[0]) && fits(extent.y, limits[1]) &&
         fits(extent.z, limits[2]);
}

std::string why_illegal(const Order& order, const KernelFacts& facts) {
  if (!within(order.grid, properties().maxGridSize)) {
    return "a grid has 1 to 2^31 - 1 blocks along x, and 1 to 65535 along y and z";
  }
  if (!within(order.block, properties().maxThreadsDim) || order.threads() > 1024) {
    return "a block has 1 to 1024 threads, and at most 64 along z";
  }
  if (order.threads() > 1U * order.kernel->most_threads)
    return "the block exceeds __launch_bounds__";
  if (order.shared_bytes <= facts.most_dynamic_bytes) return "";
  return std::to_string(order.shared_bytes) + " bytes of dynamic shared memory and " +
         std::to_string(facts.static_bytes) + " of static are more than the " +
         std::to_string(facts.most_dynamic_bytes + facts.static_bytes) +
         " that this kernel may have; cudaFuncSetAttribute can grant more";
}

unsigned* barrier_word() {
  static void* const word =
      arena::allocate(sizeof(unsigned), Space::global, "of the grid's barrier", 0)
          ->data;
  return static_cast<unsigned*>(word);
}

void run(const Order& order) {
  static std::uint64_t launches = 0;
  Launch launch{order};
  launch.ordinal = ++launches;
  if (launch.cooperative) {
    touch(barrier_word(), sizeof(unsigned), Use::write);
    *barrier_word() = 0;
  }
  const HostPointers host_pointers(launch);
  observer().launch_began(launch);
  if (!observer().grading.only_grids) run_blocks(launch);
  observer().launch_ended(launch);
  set_sticky_error(launch.error);
}

cudaError_t queue(Order order, cudaStream_t stream) {
  const KernelFacts& facts = facts_of(*order.kernel);
  order.static_bytes = facts.static_bytes;
  const std::string fault = why_illegal(order, facts);
  if (!fault.empty())
    return misuse(cudaErrorInvalidValue, order.caller, "illegal launch: " + fault);
  if (order.cooperative && order.blocks() > order.room()) {
    return misuse(
        cudaErrorCooperativeLaunchTooLarge, order.caller,
        "illegal launch: all blocks of a cooperative launch run at once, and only " +
            std::to_string(order.room()) + " of these fit");
  }
  const Grading& grading = observer().grading;
  if (order.grid.x == grading.whole_grid && order.blocks() == order.grid.x)
    order.grid.x = grading.its_share;
  if (grading.one_thread) order.grid = order.block = dim3(1);
  spoil_variables_passed_by_name(order);
  return submit(stream, {"", order.caller, [order] { run(order); }});
}

}  // namespace

Configuration::Configuration(dim3 grid, dim3 block, std::size_t shared_bytes,
                             cudaStream_t stream)
    : grid(grid),
      block(block),
      shared_bytes(shared_bytes),
      stream(stream),
      caller(__builtin_return_address(0)),
      outer(pending) {
  pending = this;
}

Configuration::~Configuration() { pending = outer; }

// The tag demangles to something like "void transpose<0>(float const*, float*)::Tag".
std::string Order::name() const {
  const char* mangled = kernel->tag.name();
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr), std::free);
  std::string name = text ? text.get() : mangled;
  name = name.substr(0, name.rfind("::"));
  for (int open = 0; !name.empty() && (open > 0 || name.back() == ')');
       name.pop_back()) {
    open += (name.back() == ')' ? 1 : 0) - (name.back() == '(' ? 1 : 0);
  }
  for (const std::string_view noise : {"void ", "(anonymous namespace)::"}) {
    if (name.rfind(noise, 0) == 0) name.erase(0, noise.size());
  }
  return name;
}

std::size_t Order::room() const {
  return std::size_t{1} * properties().multiProcessorCount *
         resident_blocks_per_multiprocessor(static_cast<int>(threads()),
                                            static_bytes + shared_bytes);
}

void Launch::fail(cudaError_t with, const std::string& what) {
  cudaError_t none = cudaSuccess;
  if (error.compare_exchange_strong(none, with))
    std::fprintf(stderr, "error: %s\n", what.c_str());
}

unsigned* grid_barrier_word() {
  return this_thread().block->launch.cooperative ? barrier_word() : nullptr;
}

void launch(const Kernel& kernel, ThreadFunction run_thread, const void* body,
            std::size_t bytes) {
  if (pending == nullptr) {
    Order order;
    order.kernel = &kernel;
    stop("the kernel " + order.name() + " was called without <<< >>>");
  }
  const auto* first = static_cast<const std::byte*>(body);
  const Lock lock = lock_device();
  pending->error = queue({&kernel,
                          pending->grid,
                          pending->block,
                          pending->shared_bytes,
                          0,
                          pending->cooperative,
                          address_of(pending->caller),
                          run_thread,
                          {first, first + bytes}},
                         pending->stream);
}

}  // namespace stepwise_cpu
