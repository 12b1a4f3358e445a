// Which earlier accesses are sure to come before what a thread does now, on any GPU.
// Threads run one at a time here, and a clock ticks at every act of synchronisation.
#pragma once

#include <unordered_map>

#include "checker/shadow.hpp"
#include "scheduler/block.hpp"

namespace stepwise_cpu {

// Knowledge that a fence has made ready to hand on.
struct Published {
  Knowledge to_block, to_device;

  void learn(const Published& other) {
    to_block.learn(other.to_block);
    to_device.learn(other.to_device);
  }
};

// The part that belongs to one running block.
struct BlockOrder {
  struct PerThread {
    Knowledge known;
    Published published;
  };

  std::uint32_t block = 0;
  Time began = 0;
  Time barrier = 0;  // when the last one was passed
  std::vector<PerThread> threads;
  std::vector<Time> fences;  // when each thread last passed one

  // For each thread, when it last heard from each lane of its warp through __syncwarp.
  std::vector<std::array<Time, 32>> lanes;
};

class Ordering {
 public:
  Time now() const { return now_; }

  // The running block's.
  static BlockOrder& here() { return *here_; }

  // Accesses before this time were made by other launches, or in shared memory by other
  // blocks, and cannot race.
  Time horizon(Space space) const {
    return space == Space::shared ? here().began : launched_;
  }

  static bool comes_before(const Access& earlier, const Thread& thread) {
    const BlockOrder& order = here();
    if (earlier.block == order.block) {
      if (earlier.time < order.barrier || earlier.thread() == thread.number)
        return true;
      if (earlier.thread() / 32 == thread.number / 32 &&
          earlier.time < order.lanes[thread.number][earlier.thread() % 32]) {
        return true;
      }
    }
    const Knowledge& known = order.threads[thread.number].known;
    return !known.empty() &&
           known.covers(earlier.block, earlier.thread(), earlier.time);
  }

  Time tick();
  void launch_began();
  void block_began(const Block& block);
  void block_resumed() { tick(); }
  void barrier_passed();
  void warp_synchronised(const Thread& member, unsigned lanes);
  void fence(const Thread& thread, bool beyond_block);

  // Whether the thread has passed a fence since the last barrier.
  static bool has_just_fenced(const Thread& thread) {
    return here().fences[thread.number] > here().barrier;
  }

  // The atomic that hands on what a fence published is itself seen by whoever receives
  // that, so it counts as coming just before the fence.
  Time time_of_atomic(const Thread& thread) const {
    const Time fence = here().fences[thread.number];
    return fence > here().began ? fence - 1 : now_;
  }

  // An atomic or volatile access is a message: a write hands on what the thread has
  // published by fences, and a read takes in what others have left at that address.
  void send(const Thread& thread, Address address);
  void receive(const Thread& thread, Address address, Space space);

 private:
  struct Mailbox {
    Time block_began = 0;  // names the block that `to_block` is for
    Published published;
  };

  static inline __thread BlockOrder* here_ = nullptr;
  Time now_ = 1;
  Time launched_ = 0;
  bool fenced_ = false;  // until some thread has, there is no knowledge to pass on
  std::unordered_map<Address, Mailbox> mailboxes_;
};

}  // namespace stepwise_cpu
