#include "scheduler/workers.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>

#include "reports/names.hpp"
#include "runtime/errors.hpp"
#include "scheduler/block.hpp"
#include "scheduler/host_pointers.hpp"
#include "scheduler/shared_memory.hpp"
#include "scheduler/signals.hpp"

namespace stepwise_cpu {
namespace {

std::size_t usable_cores() {
  cpu_set_t cores{};
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// Workers run only in their turn. There are as many turns as cores, or under an
// observer just one, which makes every run the same.
class Crew {
 public:
  void run(Launch& launch) {
    std::unique_lock lock(mutex_);
    launch_ = &launch;
    next_block_ = 0;
    deadlocked_ = false;
    hired_ = 0;
    room_ = launch.room();
    const std::size_t turns = launch.mode == Mode::plain ? usable_cores() : 1;
    while (hired_ < std::min<std::uint64_t>({turns, room_, launch.blocks()})) hire();
    while (!queue_.empty()) pass_turn();
    all_done_.wait(lock, [&] { return busy_ == 0; });
  }

  bool make_way(bool stuck) {
    std::unique_lock lock(mutex_);
    self_->stuck_at = stuck ? launch_->progress : 0;
    if (hired_ < room_ && next_block_ < launch_->blocks() && !deadlocked_) hire();
    const auto is_stuck = [&](const Worker* one) {
      return one->stuck_at == launch_->progress;
    };
    if (stuck && std::all_of(queue_.begin(), queue_.end(), is_stuck))
      deadlocked_ = true;
    queue_.push_back(self_);
    self_->has_turn = false;
    pass_turn();
    self_->woken.wait(lock, [&] { return self_->has_turn; });
    return !deadlocked_;
  }

 private:
  struct Worker {
    std::condition_variable woken;
    bool has_turn = false;
    std::uint64_t stuck_at = 0;  // the launch's progress when its block was last stuck
  };

  void hire() {
    if (hired_ == workers_.size()) {
      try {
        std::thread(&Crew::work, this, &workers_.emplace_back()).detach();
      } catch (const std::system_error& error) {
        stop(std::string("cannot start a host thread for a block: ") + error.what());
      }
    }
    workers_[hired_].stuck_at = 0;
    queue_.push_back(&workers_[hired_++]);
    ++busy_;
  }

  void pass_turn() {
    if (queue_.empty()) return;
    queue_.front()->has_turn = true;
    queue_.front()->woken.notify_one();
    queue_.pop_front();
  }

  [[noreturn]] void work(Worker* worker) {
    self_ = worker;
    catch_faults_in_kernels();
    std::unique_lock lock(mutex_);
    while (true) {
      worker->woken.wait(lock, [&] { return worker->has_turn; });
      lock.unlock();
      take_blocks();
      lock.lock();
      worker->has_turn = false;
      pass_turn();
      if (--busy_ == 0) all_done_.notify_one();
    }
  }

  void take_blocks() {
    Block block(*launch_);
    for (std::uint64_t number = 0; !deadlocked_ && launch_->error == cudaSuccess &&
                                   (number = next_block_++) < launch_->blocks();) {
      block.run(number);
    }
    if (const Allocation* shared = overrun_dynamic_shared_memory()) {
      launch_->fail(cudaErrorIllegalAddress, "an illegal memory access in the kernel " +
                                                 launch_->name() + ".\n  " +
                                                 dynamic_shared_mistake(*shared) +
                                                 ".\n" + where_to_look);
    }
    Stack::share_spares();
  }

  static inline thread_local Worker* self_ = nullptr;

  std::mutex mutex_;
  std::condition_variable all_done_;
  std::deque<Worker> workers_;
  std::deque<Worker*> queue_;  // those waiting for a turn
  std::size_t hired_ = 0, busy_ = 0, room_ = 0;

  Launch* launch_ = nullptr;
  std::atomic<std::uint64_t> next_block_ = 0;
  bool deadlocked_ = false;
};

// Never destroyed, because its threads outlive main.
Crew& crew() {
  static auto* const instance = new Crew;
  return *instance;
}

}  // namespace

void run_blocks(Launch& launch) { crew().run(launch); }

bool make_way(bool stuck) {
  if (is_rehearsal()) return true;
  std::this_thread::yield();
  return crew().make_way(stuck);
}

}  // namespace stepwise_cpu
