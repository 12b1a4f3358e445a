#include "checker/diagnosis.hpp"

#include <set>
#include <sstream>
#include <utility>

#include "reports/arrays.hpp"
#include "reports/names.hpp"
#include "runtime/image.hpp"
#include "scheduler/shared_memory.hpp"

namespace stepwise_cpu {
namespace {

std::string verb(Use use) {
  if (use == Use::atomic) return "atomic";
  if (use >= Use::copy_in_flight) return "asynchronous copy";
  return use < Use::atomic ? "read" : "write";
}

std::string hexadecimal(Address value) {
  std::ostringstream text;
  text << "0x" << std::hex << value;
  return text.str();
}

Site site_of(const Access& access) {
  return {image::base() + access.code, access.calls()};
}

Side side_of(const Access& access, const Order& launch) {
  return {
      verb(access.use()) + " by " + thread_name(launch, access.block, access.thread()),
      site_of(access)};
}

std::string mend_for_bounds(const Attempt& attempt, const Allocation* allocation) {
  std::string guard = "test the index against the array's length.";
  if (allocation == nullptr) return guard;
  if (is_dynamic_shared(*allocation))
    return "let the launch's third argument say how many bytes extern __shared__ has.";
  // About as many bytes as threads: the size was probably a count of elements.
  const Launch& launch = attempt.thread.block->launch;
  const std::uint64_t threads = launch.blocks() * launch.threads();
  const bool counted = allocation->name == nullptr && !allocation->callers.empty() &&
                       attempt.bytes > 1 && allocation->bytes <= threads &&
                       threads - allocation->bytes <
                           std::min<std::uint64_t>(launch.threads(), threads / 2);
  return counted ? "allocate bytes, and not elements: multiply by sizeof. Else " + guard
                 : guard;
}

Side side_of(const Attempt& attempt) {
  return {verb(attempt.use) + " by " + thread_name(attempt.thread), attempt.site()};
}

Side waiting_side(const Thread& thread) {
  std::string doing = " waits at a barrier";
  if (thread.state == State::finished) doing = " has left the kernel";
  if (thread.state == State::paused)
    doing = " loops, on values that nobody will change";
  if (thread.state == State::at_meeting) {
    doing = std::string(" waits in ") + thread.meeting->function + " with the mask " +
            hexadecimal(thread.meeting->mask);
  }
  // In lockstep, a thread pauses a little after its loop's head.
  const bool loops = thread.state == State::paused;
  return {thread_name(thread) + doing,
          {loops ? thread.watch.loop : thread.stopped_at, thread.calls}};
}

}  // namespace

template <class Headline>
void Diagnosis::add(Fault fault, const Attempt& attempt, Headline headline) {
  findings_.add(fault, attempt.site(), {}, [&] {
    return with_origin({headline(), {side_of(attempt)}}, attempt.address);
  });
}

void Diagnosis::bad_address(const Attempt& attempt) {
  const Allocation* allocation = arena::near(attempt.address);
  if (allocation != nullptr && allocation->passed_by_name) {
    return findings_.add(Fault::host_pointer, attempt.site(), {}, [&] {
      return Finding{
          std::string("host pointer: the host's copy of ") + allocation->name,
          {side_of(attempt)},
          "a __device__ variable's name is no address on the host. Use it in the\n  "
          "kernel directly, or pass what cudaGetSymbolAddress gives."};
    });
  }
  const bool freed = allocation != nullptr && allocation->freed;
  findings_.add(
      freed ? Fault::use_after_free : Fault::out_of_bounds, attempt.site(), {}, [&] {
        return with_origin({(freed ? "use after free: " : "out of bounds: ") +
                                std::to_string(attempt.bytes) + " bytes at " +
                                place_of(attempt.address),
                            {side_of(attempt)},
                            freed ? "" : mend_for_bounds(attempt, allocation)},
                           attempt.address);
      });
}

void Diagnosis::host_pointer(const Attempt& attempt) {
  constexpr Address nearly_null = Address{1} << 20;
  const bool null = attempt.address < nearly_null;
  add(null ? Fault::null_pointer : Fault::host_pointer, attempt, [&] {
    return std::string(null ? "null pointer" : "host pointer") +
           ": this address is not in device memory";
  });
}

void Diagnosis::misaligned(const Attempt& attempt, std::size_t alignment) {
  findings_.add(Fault::misaligned, attempt.site(), {}, [&] {
    return with_origin({"misaligned: " + place_of(attempt.address) +
                            " is not a multiple of " + std::to_string(alignment),
                        {{"access by " + thread_name(attempt.thread), attempt.site()}}},
                       attempt.address);
  });
}

void Diagnosis::constant_written(const Attempt& attempt) {
  add(Fault::constant_written, attempt,
      [&] { return "write to constant memory: " + place_of(attempt.address); });
}

void Diagnosis::uninitialised(const Attempt& attempt) {
  add(Fault::uninitialised, attempt,
      [&] { return "uninitialised read: " + place_of(attempt.address); });
}

void Diagnosis::race(const Race& race, bool same_value) {
  const Access &earlier = race.earlier, &later = race.later;
  Fault fault = Fault::race_between_blocks;
  if (earlier.block == later.block) {
    fault = earlier.thread() / 32 == later.thread() / 32 ? Fault::race_in_warp
                                                         : Fault::race_in_block;
  }
  if (earlier.use() == Use::copy_in_flight) fault = Fault::copy_in_flight;
  if (same_value) fault = Fault::same_value;
  if (earlier.use() == Use::read && later.use() == Use::atomic) {
    reads_against_atomics_.emplace(fault, site_of(earlier), site_of(later));
  } else if (earlier.use() == Use::atomic && later.use() == Use::read) {
    reads_against_atomics_.emplace(fault, site_of(later), site_of(earlier));
  }
  findings_.add(fault, site_of(later), site_of(earlier), [&] {
    Finding finding{
        (same_value ? "note: several threads store the same value in " : "race: ") +
            place_of(race.address),
        {side_of(earlier, *race.launch), side_of(later, *race.launch)}};
    finding.two_stores = earlier.use() > Use::atomic && later.use() > Use::atomic;
    return with_origin(finding, race.address);
  });
}

void Diagnosis::race_of_tasks(const Race& race, const Stint& earlier,
                              const Stint& later) {
  const bool host = earlier.is_hosts() || later.is_hosts();
  const Fault fault = host ? Fault::race_with_host : Fault::race_between_streams;
  findings_.add(fault, site_of(race.earlier), site_of(race.later), [&] {
    Finding finding{(host ? "race with the host: " : "race between streams: ") +
                        place_of(race.address),
                    {}};
    finding.spot = spot_of(race.address);
    for (const auto& [access, stint] :
         {std::pair(race.earlier, earlier), {race.later, later}}) {
      if (stint.what.empty()) {
        finding.sides.push_back(side_of(access, stint.launch));
        finding.context.push_back(
            {stint.launch.name() + " was launched", {stint.caller}});
      } else {
        finding.sides.push_back(
            {verb(access.use()) + " by " + stint.what, site_of(access)});
      }
    }
    return finding;
  });
}

void Diagnosis::bad_operands(const Thread& thread, Address code,
                             const std::string& what) {
  const Site site{code, thread.calls};
  findings_.add(Fault::bad_operands, site, {}, [&] {
    return Finding{"bad arguments: " + what,
                   {{"call by " + thread_name(thread), site}}};
  });
}

void Diagnosis::absent_lane(const Thread& thread, Address code) {
  const Site site{code, thread.calls};
  findings_.add(Fault::absent_lane, site, {}, [&] {
    return Finding{
        "note: a shuffle reads a lane that takes no part, so the result may be wrong",
        {{"call by " + thread_name(thread), site}}};
  });
}

void Diagnosis::print(const std::string& kernel) {
  for (const auto& [fault, read, atomic] : std::exchange(reads_against_atomics_, {})) {
    if (guesses_.count(read.code) > 0) findings_.withdraw(fault, read, atomic);
  }
  if (findings_.has_fresh()) findings_.print(kernel);
}

void Diagnosis::divergent_barrier(const Thread& waiting, const Thread& elsewhere) {
  findings_.add(Fault::divergent_barrier, {waiting.stopped_at, waiting.calls},
                {elsewhere.stopped_at, elsewhere.calls}, [&] {
                  return Finding{"divergent barrier",
                                 {waiting_side(waiting), waiting_side(elsewhere)}};
                });
}

// One thread speaks for all that wait at the same place.
void Diagnosis::deadlock(const Block& block) {
  Finding finding{"deadlock", {}};
  std::set<Site> places;
  for (const Thread& thread : block.threads) {
    if (thread.state != State::finished &&
        places.insert({thread.stopped_at, thread.calls}).second) {
      finding.sides.push_back(waiting_side(thread));
    }
  }
  findings_.add(Fault::deadlock, {}, {}, [&] { return finding; });
}

void Diagnosis::device_pointer_on_host(Address address, Address code) {
  const Allocation* allocation = arena::near(address);
  Fault fault = Fault::device_pointer_on_host;
  std::string what = "device pointer on the host: ";
  if (allocation != nullptr && allocation->freed) {
    fault = Fault::use_after_free;
    what = "use after free: ";
  } else if (allocation == nullptr || allocation->space >= Space::managed) {
    fault = Fault::out_of_bounds;
    what = "out of bounds: ";
  }
  findings_.add(fault, {code}, {}, [&] {
    const bool variable =
        fault == Fault::device_pointer_on_host && allocation->name != nullptr;
    return with_origin(
        {what + place_of(address),
         {{"access by the host", {code}}},
         variable ? "use cudaMemcpyFromSymbol and cudaMemcpyToSymbol. The host "
                    "has only a copy of its own."
                  : ""},
        address);
  });
}

void Diagnosis::host_overrun(Address caller, std::size_t bytes, std::size_t room) {
  findings_.add(Fault::out_of_bounds, {caller}, {}, [&] {
    return Finding{"out of bounds: the host's array has room for " +
                       std::to_string(room) + " of these " + std::to_string(bytes) +
                       " bytes",
                   {{"copy by the host", {caller}}},
                   "give the host's array as many bytes as the copy moves."};
  });
}

void Diagnosis::lost_output(Address code) {
  findings_.add(Fault::lost_output, {code}, {}, [&] {
    return Finding{"lost output: the program ended before a kernel's text was printed",
                   {{"printf in a kernel", {code}}}};
  });
}

void Diagnosis::refused_call(Address caller, const std::string& what) {
  findings_.add(Fault::refused_call, {caller}, {}, [&] {
    return Finding{"CUDA error: " + what, {{"call by the host", {caller}}}};
  });
}

}  // namespace stepwise_cpu
