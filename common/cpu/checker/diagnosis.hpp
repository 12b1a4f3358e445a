// Puts each fault that the checker detects into words.
#pragma once

#include "checker/rivals.hpp"
#include "checker/shadow.hpp"
#include "reports/findings.hpp"
#include "scheduler/block.hpp"

namespace stepwise_cpu {

// An access that a thread is about to make.
struct Attempt {
  Thread& thread;
  Address address;
  Use use;
  Address code;
  std::size_t bytes = 0;

  Site site() const { return {code, thread.calls}; }
};

struct Race {
  Address address;
  Access earlier, later;
  const Order* launch = nullptr;  // if both are its
};

class Diagnosis {
 public:
  void bad_address(const Attempt& attempt);
  void host_pointer(const Attempt& attempt);
  void misaligned(const Attempt& attempt, std::size_t alignment);
  void constant_written(const Attempt& attempt);
  void uninitialised(const Attempt& attempt);
  void race(const Race& race, bool same_value);
  void race_of_tasks(const Race& race, const Stint& earlier, const Stint& later);

  void bad_operands(const Thread& thread, Address code, const std::string& what);
  void absent_lane(const Thread& thread, Address code);
  void divergent_barrier(const Thread& waiting, const Thread& elsewhere);
  void deadlock(const Block& block);

  void device_pointer_on_host(Address address, Address code);
  void host_overrun(Address caller, std::size_t bytes, std::size_t room);
  void lost_output(Address code);
  void refused_call(Address caller, const std::string& what);

  // The read at this place may race with atomics.
  void excuse_guess(Address code) { guesses_.insert(code); }

  void print(const std::string& kernel);

 private:
  template <class Headline>
  void add(Fault fault, const Attempt& attempt, Headline headline);

  Findings findings_;
  std::set<Address> guesses_;
  std::set<std::tuple<Fault, Site, Site>> reads_against_atomics_;  // in that order
};

}  // namespace stepwise_cpu
