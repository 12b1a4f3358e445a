#include "runtime/separation.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <map>
#include <set>
#include <vector>

#include "scheduler/signals.hpp"

namespace stepwise_cpu::separation {
namespace {

using Time = std::chrono::steady_clock;

constexpr std::size_t small_variable = std::size_t{64} << 10;

struct State {
  std::set<Allocation*> hidden, exposed;
  std::map<const Allocation*, std::vector<std::byte>> other_copies;
  std::map<Address, std::size_t> registered;
  bool devices_turn = false;
  Time::time_point began = Time::now();
  Time::duration spent{};

  // Changing pages takes time by their number. A program that waits very often for very
  // little keeps some of its turns unguarded, so that it loses at most a twentieth.
  bool can_afford() const {
    return spent < std::chrono::milliseconds(5) + (Time::now() - began) / 20;
  }

  void protect(std::set<Allocation*>& from, std::set<Allocation*>& to, int protection) {
    const Time::time_point start = Time::now();
    for (const Allocation* one : from)
      mprotect(one->data, one->mapped_bytes, protection);
    to.merge(from);
    spent += Time::now() - start;
  }

  void change_turn() {
    devices_turn = !devices_turn;
    for (auto& [variable, copy] : other_copies)
      std::swap_ranges(copy.begin(), copy.end(), variable->data);
  }
};

State& state() {
  static auto* const instance = new State;
  return *instance;
}

}  // namespace

void add(Allocation& allocation, bool is_const) {
  catch_faults();
  if (allocation.space >= Space::managed) return;
  if (allocation.name != nullptr && allocation.bytes <= small_variable) {
    state().other_copies[&allocation].assign(allocation.data,
                                             allocation.data + allocation.bytes);
    if (!is_const) std::memset(allocation.data, 0, allocation.bytes);
  } else if (state().devices_turn) {
    state().exposed.insert(&allocation);
  } else {
    mprotect(allocation.data, allocation.mapped_bytes, PROT_NONE);
    state().hidden.insert(&allocation);
  }
}

void remove(Allocation& allocation) {
  state().hidden.erase(&allocation);
  state().exposed.erase(&allocation);
}

void begin_device_turn() {
  State& self = state();
  if (self.devices_turn) return;
  self.change_turn();
  self.protect(self.hidden, self.exposed, PROT_READ | PROT_WRITE);
}

void end_device_turn() {
  State& self = state();
  if (!self.devices_turn) return;
  self.change_turn();
  if (self.can_afford()) self.protect(self.exposed, self.hidden, PROT_NONE);
}

bool copies_agree(const Allocation& variable, Address address, std::size_t bytes) {
  const auto other = state().other_copies.find(&variable);
  if (other == state().other_copies.end() || !variable.holds(address, bytes))
    return false;
  const std::size_t offset = address - variable.begin();
  return std::memcmp(variable.data + offset, &other->second[offset], bytes) == 0;
}

bool is_registered(Address address, std::size_t bytes) {
  auto range = state().registered.upper_bound(address);
  if (range == state().registered.begin()) return false;
  --range;
  return address + bytes <= range->first + range->second;
}

bool register_range(Address address, std::size_t bytes) {
  return !is_registered(address) && state().registered.emplace(address, bytes).second;
}

bool unregister_range(Address address) { return state().registered.erase(address) > 0; }

}  // namespace stepwise_cpu::separation
