// SIGXCPU wakes a thread of ours, which samples the running threads as a profiler does.
// One look would not do: it might find them in the scheduler, or outside the loop.
#include "scheduler/overtime.hpp"

#include <semaphore.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <set>
#include <system_error>
#include <thread>

#include "reports/addr2line.hpp"
#include "reports/names.hpp"
#include "runtime/image.hpp"

namespace stepwise_cpu {
namespace {

// Filled in by a signal handler, and so without any allocation.
struct Sample {
  std::array<Address, 24> calls{};  // return addresses in the program, innermost first
  std::size_t depth = 0;
  bool interrupted = false;  // the handler's own frames have been passed

  const Kernel* kernel = nullptr;  // null on the host
  dim3 grid, block;
  Address launched_at = 0;
  std::uint64_t ordinal = 0, block_number = 0;
  unsigned thread_number = 0;
  std::atomic<bool> complete = false;
};

// At the slowest tick that Linux has, they take a quarter of the second that is usually
// left before the hard limit.
std::array<Sample, 24> samples;
std::atomic<std::size_t> samples_begun = 0;
sem_t time_is_up;

_Unwind_Reason_Code note_frame(_Unwind_Context* frame, void* data) {
  Sample& sample = *static_cast<Sample*>(data);
  int exact = 0;  // true of the interrupted frame, whose address is no return address
  const Address address = _Unwind_GetIPInfo(frame, &exact);
  sample.interrupted |= exact != 0;
  if (sample.interrupted && image::is_code(address))
    sample.calls[sample.depth++] = address + exact;
  return sample.depth < sample.calls.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void take_sample(int) {
  const std::size_t number = samples_begun++;
  if (number >= samples.size()) return;
  Sample& sample = samples[number];
  _Unwind_Backtrace(note_frame, &sample);
  if (const Thread* thread = current_thread) {
    const Launch& launch = thread->block->launch;
    sample.kernel = launch.kernel;
    sample.grid = launch.grid;
    sample.block = launch.block;
    sample.launched_at = launch.caller;
    sample.ordinal = launch.ordinal;
    sample.block_number = thread->block->number;
    sample.thread_number = thread->number;
  }
  sample.complete = true;
}

// The threads must not use up the rest of the time while we look up their lines. One
// that is in the C library may hold a lock that we need, so it waits for the next tick.
void halt(int) {
  bool in_program = false;
  const auto look = [](_Unwind_Context* frame, void* result) {
    int exact = 0;
    const Address address = _Unwind_GetIPInfo(frame, &exact);
    *static_cast<bool*>(result) = exact != 0 && image::is_code(address);
    return exact != 0 ? _URC_END_OF_STACK : _URC_NO_REASON;
  };
  if (current_thread != nullptr) _Unwind_Backtrace(look, &in_program);
  while (in_program) pause();
}

void collect_samples() {
  image::base();  // the first call allocates
  std::signal(SIGPROF, take_sample);
  const itimerval often{{0, 1000}, {0, 1000}};
  setitimer(ITIMER_PROF, &often, nullptr);
  for (int wait = 0; wait < 100 && !samples.back().complete; ++wait)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  std::signal(SIGPROF, halt);
}

class Whereabouts {
 public:
  Whereabouts() {
    std::set<Address> addresses;
    for (const Sample& sample : samples) {
      if (!sample.complete) continue;
      taken_.push_back(&sample);
      addresses.insert(sample.calls.begin(), sample.calls.end());
      addresses.insert(sample.launched_at);
    }
    addresses.erase(0);
    if (!addresses.empty()) ask_addr2line({addresses.begin(), addresses.end()}, lines_);
  }

  std::string text() {
    std::string text = "error: the time ran out";
    if (const Sample* sample = commonest(true)) {
      Order launch;
      launch.kernel = sample->kernel;
      launch.grid = sample->grid;
      launch.block = sample->block;
      text += " in the kernel " + launch.name() + ".\n  ";
      text += thread_name(launch, sample->block_number, sample->thread_number);
      text += " was still running\n" + place_of(*sample);
      text += "  in the program's launch number " + std::to_string(sample->ordinal);
      text += "\n" + chain_text(lines_[sample->launched_at]);
    } else if (const Sample* host = commonest(false)) {
      text += " on the host.\n" + place_of(*host);
    } else {
      text += ".\n";
    }
    return text + "  Does a loop there never end, or is the work just too slow?\n";
  }

 private:
  std::string place_of(const Sample& sample) {
    std::vector<SourceLine> chain;
    for (const Address call : sample.calls)
      chain.insert(chain.end(), lines_[call].begin(), lines_[call].end());
    return chain_text(chain);
  }

  const Sample* commonest(bool in_kernel) {
    std::map<std::string, int> seen;
    const Sample* best = nullptr;
    int most = 0;
    for (const Sample* sample : taken_) {
      if ((sample->kernel != nullptr) != in_kernel) continue;
      const std::string place = place_of(*sample);
      const int times = place.empty() ? 0 : ++seen[place];
      if (times > most || (best == nullptr && in_kernel)) best = sample;
      most = std::max(most, times);
    }
    return best;
  }

  std::vector<const Sample*> taken_;
  LinesByAddress lines_;
};

void wait_and_explain() {
  while (sem_wait(&time_is_up) != 0) {
  }
  collect_samples();
  const std::string text = Whereabouts().text();
  // Not through stdio, whose lock a halted thread may hold.
  [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), text.size());
  std::signal(SIGXCPU, SIG_DFL);
  raise(SIGXCPU);
}

}  // namespace

void explain_overtime() try {
  rlimit limit{};
  if (getrlimit(RLIMIT_CPU, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return;
  sem_init(&time_is_up, 0, 0);
  std::thread(wait_and_explain).detach();
  std::signal(SIGXCPU, [](int) { sem_post(&time_is_up); });
} catch (const std::system_error&) {
  return;  // without the thread, the signal ends the program in silence
}

}  // namespace stepwise_cpu
