#include "scheduler/signals.hpp"

#include <array>
#include <csignal>
#include <mutex>
#include <vector>

#include "reports/names.hpp"
#include "runtime/errors.hpp"
#include "scheduler/block.hpp"

namespace stepwise_cpu {
namespace {

std::array<struct sigaction, NSIG> earlier_handlers{};

// Kernels hold none of the C library's locks when they fault, so this may allocate.
void on_fault(int signal, siginfo_t* details, void*) {
  const Thread* thread = current_thread;
  if (thread == nullptr) {  // not ours; with the earlier handler back, it happens again
    sigaction(signal, &earlier_handlers[signal], nullptr);
    raise(signal);
    return;
  }
  const Address below_top =
      address_of(thread->stack.top()) - address_of(details->si_addr);
  std::string what = "an illegal memory access, which the checker can locate,";
  if (signal == SIGFPE) what = "an integer division by zero";
  if (signal == SIGABRT) what = "a failed assertion";
  if (signal == SIGSEGV && below_top < 4 * Stack::size())
    what = "a stack overflow, or an overrun of a local array,";
  stop(what + " in the kernel " + thread->block->launch.name() + ", " +
       thread_name(*thread));
}

}  // namespace

void catch_faults_in_kernels() {
  thread_local std::vector<char> spare_stack(std::size_t{1} << 18);
  stack_t stack{};
  stack.ss_sp = spare_stack.data();
  stack.ss_size = spare_stack.size();
  sigaltstack(&stack, nullptr);

  static std::once_flag installed;
  std::call_once(installed, [] {
    struct sigaction action{};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT}) {
      sigaction(signal, &action, &earlier_handlers[signal]);
    }
  });
}

}  // namespace stepwise_cpu

// From -fsanitize=integer-divide-by-zero, on a processor that would carry on with 0.
#ifndef __x86_64__
extern "C" void __ubsan_handle_divrem_overflow() { raise(SIGFPE); }
#endif
