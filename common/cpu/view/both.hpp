// An observer that tells everything to two others.
#pragma once

#include "runtime/observer.hpp"

namespace stepwise_cpu {

// The checker hears of an access first, so that one which it stops is not counted. It
// hears of an ending last, because it may then end the program.
class Both : public Observer {
 public:
  Both(Observer& checker, Observer& profiler)
      : Observer(Mode::check, /*lockstep=*/true),
        checker_(checker),
        profiler_(profiler) {}

  void describe(cudaDeviceProp& device) override { profiler_.describe(device); }
  Forecast forecast() override { return profiler_.forecast(); }

  void task_began(const Task& task, const Clock& settled) override {
    tell(&Observer::task_began, task, settled);
  }
  void task_ended() override { tell(&Observer::task_ended); }
  void launch_began(const Launch& launch) override {
    tell(&Observer::launch_began, launch);
  }
  void launch_ended(const Launch& launch) override {
    profiler_.launch_ended(launch);
    checker_.launch_ended(launch);
  }
  void block_began(const Block& block) override { tell(&Observer::block_began, block); }
  void block_resumed() override { tell(&Observer::block_resumed); }

  void access(Thread& thread, Address address, std::size_t bytes, Use use, Address code,
              bool pieces) override {
    tell(&Observer::access, thread, address, bytes, use, code, pieces);
  }
  void host_memory_access(Thread& thread, Address address, Use use,
                          Address code) override {
    tell(&Observer::host_memory_access, thread, address, use, code);
  }
  void misaligned(Thread& thread, Address address, std::size_t alignment,
                  Address code) override {
    tell(&Observer::misaligned, thread, address, alignment, code);
  }
  void access_by_host(Address address, std::size_t bytes, Use use,
                      Address code) override {
    tell(&Observer::access_by_host, address, bytes, use, code);
  }
  void allocated(Allocation& allocation) override {
    tell(&Observer::allocated, allocation);
  }
  void touched(Allocation& allocation, Address address, std::size_t bytes,
               Use use) override {
    tell(&Observer::touched, allocation, address, bytes, use);
  }
  void host_buffer(Address address, std::size_t bytes, std::size_t room,
                   Address caller) override {
    tell(&Observer::host_buffer, address, bytes, room, caller);
  }

  void about_to_swap(const Thread& thread, Address address) override {
    tell(&Observer::about_to_swap, thread, address);
  }
  void shuffle_from_absent_lane(const Thread& thread, Address code) override {
    tell(&Observer::shuffle_from_absent_lane, thread, code);
  }
  void barrier_passed(const Block& block) override {
    tell(&Observer::barrier_passed, block);
  }
  void warp_synchronised(const Thread& member, unsigned lanes) override {
    tell(&Observer::warp_synchronised, member, lanes);
  }
  void fence(const Thread& thread, bool beyond_block) override {
    tell(&Observer::fence, thread, beyond_block);
  }
  void bad_operands(Thread& thread, Address code, const std::string& what) override {
    tell(&Observer::bad_operands, thread, code, what);
  }
  void deadlock(const Block& block) override { tell(&Observer::deadlock, block); }
  void call_refused(Address caller, const std::string& what) override {
    tell(&Observer::call_refused, caller, what);
  }

  void ended_ahead() override { tell(&Observer::ended_ahead); }
  void output_lost(Address code) override { tell(&Observer::output_lost, code); }
  void program_ended() override {
    profiler_.program_ended();
    checker_.program_ended();
  }

  void stepped(const Thread* warp, unsigned lanes, Address start,
               unsigned calls) override {
    tell(&Observer::stepped, warp, lanes, start, calls);
  }

 protected:
  Observer& checker_;
  Observer& profiler_;

 private:
  template <class Event, class... Arguments>
  void tell(Event event, Arguments&... arguments) {
    (checker_.*event)(arguments...);
    (profiler_.*event)(arguments...);
  }
};

}  // namespace stepwise_cpu
