// What the runtime tells the checker or the profiler. A program links one observer.
#pragma once

#include <string>

#include "runtime/arena.hpp"
#include "runtime/grading.hpp"
#include "stepwise_cpu/api.h"

namespace stepwise_cpu {

class Clock;
struct Block;
struct Launch;
struct Task;
struct Thread;

enum class Use : unsigned char {
  read,
  volatile_read,
  atomic,
  write,
  volatile_write,
  copy_in_flight,  // the target of an asynchronous copy that has not been waited for
  copy_landed,
};

// Under an observer other than the plain one, only one thread runs at a time.
enum class Mode : char { plain, check, profile };

class Observer {
 public:
  explicit Observer(Mode mode) : Observer(mode, mode == Mode::profile) {}
  Observer(Mode mode, bool lockstep) : mode(mode), lockstep(lockstep) {}
  virtual ~Observer() = default;

  const Mode mode;
  const bool lockstep;  // the lanes of a warp advance together, so that it can count
  Grading grading;
  bool counting = true;  // false after cudaProfilerStop

  // May put another card's sizes in place of those that -arch chose.
  virtual void describe(cudaDeviceProp&) {}
  virtual Forecast forecast() { return {}; }

  // Every task that is still to run comes after all that `settled` covers.
  virtual void task_began(const Task&, const Clock& /*settled*/) {}
  virtual void task_ended() {}
  virtual void launch_began(const Launch&) {}
  virtual void launch_ended(const Launch&) {}
  virtual void block_began(const Block&) {}
  virtual void block_resumed() {}

  // Told before the access is made. `pieces` means that the compiler sees no one load
  // or store in it.
  virtual void access(Thread&, Address, std::size_t /*bytes*/, Use, Address /*code*/,
                      bool /*pieces*/) {}
  virtual void host_memory_access(Thread&, Address, Use, Address /*code*/) {}
  virtual void misaligned(Thread&, Address, std::size_t /*alignment*/,
                          Address /*code*/) {}
  virtual void access_by_host(Address, std::size_t /*bytes*/, Use, Address /*code*/) {}
  virtual void allocated(Allocation&) {}

  // By a task that is not a kernel.
  virtual void touched(Allocation&, Address, std::size_t /*bytes*/, Use) {}

  // A copy will use these bytes of the host. `room` is what the compiler saw there, or
  // -1.
  virtual void host_buffer(Address, std::size_t /*bytes*/, std::size_t /*room*/,
                           Address /*caller*/) {}

  virtual void about_to_swap(const Thread&, Address) {}
  virtual void shuffle_from_absent_lane(const Thread&, Address /*code*/) {}

  virtual void barrier_passed(const Block&) {}
  virtual void warp_synchronised(const Thread&, unsigned /*lanes*/) {}
  virtual void fence(const Thread&, bool /*beyond_block*/) {}
  virtual void bad_operands(Thread&, Address /*code*/, const std::string& /*what*/) {}
  virtual void deadlock(const Block&) {}
  virtual void call_refused(Address /*caller*/, const std::string& /*what*/) {}

  // The host has not waited for some work, and will now never use its results.
  virtual void ended_ahead() {}
  virtual void output_lost(Address /*printf*/) {}
  virtual void program_ended() {}

  // In lockstep: these lanes have just run from `start` to their next stops.
  virtual void stepped(const Thread* /*warp*/, unsigned /*lanes*/, Address /*start*/,
                       unsigned /*calls*/) {}
};

// Never destroyed, because destructors of static objects may call the runtime.
Observer& observer();

}  // namespace stepwise_cpu
