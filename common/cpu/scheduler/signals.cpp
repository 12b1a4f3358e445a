#include "scheduler/signals.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <mutex>

#include "reports/names.hpp"
#include "runtime/errors.hpp"
#include "scheduler/block.hpp"
#include "scheduler/host_pointers.hpp"
#include "scheduler/overtime.hpp"
#include "scheduler/shared_memory.hpp"

namespace stepwise_cpu {
namespace {

std::array<struct sigaction, NSIG> earlier_handlers{};

std::string mistake_of_kernel(Address address) {
  const Allocation* allocation = arena::near(address);
  if (is_spoiled(address))
    return "It used a pointer to host memory; give it memory from cudaMalloc";
  if (allocation == nullptr) return "Its pointer is null, wild or misaligned";
  if (allocation->passed_by_name) {
    return std::string("The host passed the __device__ variable ") + allocation->name +
           " by its name; use it in the kernel directly, or ask cudaGetSymbolAddress";
  }
  if (is_dynamic_shared(*allocation)) return dynamic_shared_mistake(*allocation);
  return allocation->freed ? "It used memory that has been freed"
                           : "It went outside an array";
}

void on_fault_of_host(int signal, Address address) {
  if (const Allocation* allocation =
          signal == SIGSEGV ? arena::near(address) : nullptr) {
    const char* what = "a pointer to device memory; fetch the data with cudaMemcpy";
    if (allocation->space >= Space::managed)
      what = "an index outside a pinned or managed array";
    if (allocation->freed) what = "memory that has been freed";
    std::fprintf(stderr, "error: the host used %s.\n%s\n", what, where_to_look);
  }
  // With the earlier handler back, it happens again.
  sigaction(signal, &earlier_handlers[signal], nullptr);
  raise(signal);
}

// Kernels hold none of the C library's locks when they fault, so this may allocate.
void on_fault(int signal, siginfo_t* details, void*) {
  const Address address = address_of(details->si_addr);
  if (is_rehearsal()) end_rehearsal(signal == SIGSEGV && is_spoiled(address));
  Thread* thread = current_thread;
  if (thread == nullptr) return on_fault_of_host(signal, address);
  const std::string where =
      " in the kernel " + thread->block->launch.name() + ", " + thread_name(*thread);
  if (signal == SIGFPE) stop("an integer division by zero" + where);
  if (address_of(thread->stack.top()) - address < 4 * Stack::size())
    stop("a stack overflow, or an overrun of a local array," + where);
  fault(*thread, cudaErrorIllegalAddress,
        "an illegal memory access" + where + ".\n  " + mistake_of_kernel(address) +
            ".\n" + where_to_look);
}

}  // namespace

// A thread that has faulted never returns from the handler, so the signal stays open.
void catch_faults() {
  static std::once_flag installed;
  std::call_once(installed, [] {
    struct sigaction action{};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE}) {
      sigaction(signal, &action, &earlier_handlers[signal]);
    }
    explain_overtime();
  });
}

void catch_faults_in_kernels() {
  constexpr std::size_t bytes = std::size_t{1} << 18;
  stack_t stack{};
  stack.ss_sp = new char[bytes];  // for as long as the thread lives
  stack.ss_size = bytes;
  sigaltstack(&stack, nullptr);
  catch_faults();
}

}  // namespace stepwise_cpu

// From -fsanitize=integer-divide-by-zero, on a processor that would carry on with 0.
#ifndef __x86_64__
extern "C" void __ubsan_handle_divrem_overflow() { raise(SIGFPE); }
#endif
