#include "runtime/tasks.hpp"

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <list>
#include <thread>
#include <utility>

#include "runtime/errors.hpp"
#include "runtime/observer.hpp"
#include "runtime/printing.hpp"
#include "runtime/separation.hpp"

namespace stepwise_cpu {
namespace {

constexpr std::size_t most_pending = 1024;  // a GPU's queue fills too
constexpr double short_patience = 0.005;  // with a host that has waited in its own way
constexpr double long_pause = 0.05;       // after which a first query may succeed

double seconds() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double>(now).count();
}

thread_local const Task* running_task = nullptr;
thread_local Ticket last_results;  // each host thread answers for its own work
std::atomic<bool> ahead = false, watching = false;

struct Device {
  std::recursive_mutex mutex;
  std::list<Task> pending;
  Clock queued, done, known;
  std::vector<std::size_t> returned;
  std::size_t streams = 1;
  double busy_until = 0, last_call = 0;
  double patience = 1;  // seconds without a call, before work runs anyway
  bool polled = false, watched = false, ending = false, released_early = false;

  // With `awaited`, the host will know of these tasks when this returns.
  void run_through(const Clock& clock, bool awaited, std::size_t most = -1) {
    if (running_task != nullptr) return;  // a callback may not wait
    for (auto task = pending.begin(); task != pending.end() && most > 0;) {
      if (!clock.covers(task->ticket)) {
        ++task;
        continue;
      }
      task->alone = awaited && pending.size() == 1;
      run(*task);
      task = pending.erase(task);
      --most;
    }
  }

  void run(Task& task) {
    task.start = busy_until = std::max(busy_until, task.start);
    if (sticky_error() == cudaSuccess && !(ending && task.work.calls_host)) {
      separation::begin_device_turn();
      if (task.work.calls_host) flush_device_output();
      observer().task_began(task, pending.front().host_knew);
      const double began = seconds();
      running_task = &task;
      task.work.run();
      running_task = nullptr;
      observer().task_ended();
      busy_until += seconds() - began;
    }
    done.learn(task.ticket);
    // A callback may tell the host, by a flag or a condition variable.
    if (task.work.calls_host && !ending) know(task.clock);
  }

  void run_all(bool awaited) {
    while (!pending.empty() && running_task == nullptr)
      run_through(Clock(pending.back().clock), awaited);
  }

  void back_to_host() {
    if (running_task == nullptr) separation::end_device_turn();
    last_call = seconds();
  }

  void know(const Clock& clock) {
    known.learn(clock);
    ahead = !known.covers(queued);
  }

  void tell_host(const Clock& clock) {
    know(clock);
    back_to_host();
  }

  // A host that waits in some way of its own, on a flag or for a callback, must not
  // hang.
  [[noreturn]] void watch() {
    while (true) {  // only this thread changes the patience
      std::this_thread::sleep_for(std::chrono::duration<double>(patience / 4));
      const Lock lock(mutex);
      if (ending || pending.empty() || seconds() - last_call < patience) continue;
      const auto calls_host = [](const Task& task) { return task.work.calls_host; };
      if (watching || std::any_of(pending.begin(), pending.end(), calls_host))
        patience = short_patience;
      run_all(false);
      tell_host(watching ? queued : Clock());
    }
  }
};

// Never destroyed, because destructors of static objects may call the runtime.
Device& device() {
  static auto* const instance = new Device;
  return *instance;
}

// What is still queued runs, so that its faults are found. Its output is lost, as on a
// GPU.
void end_program(int status, void*) {
  if (running_task != nullptr) return;
  const Lock lock = lock_device();
  device().ending = true;
  tasks::note_release();
  if (device().released_early) observer().ended_ahead();
  device().run_all(false);
  if (const Address printer = unflushed_printf()) observer().output_lost(printer);
  observer().program_ended();
  if (status == 0 && sticky_error() != cudaSuccess && !error_was_read()) end_with(3);
}

// The first to be registered is the last to run.
[[gnu::constructor(101)]] void register_ending() { on_exit(end_program, nullptr); }

}  // namespace

Lock lock_device() { return Lock(device().mutex); }

namespace tasks {

// Another stream may take over a number once the host has waited for all its work.
std::size_t take_stream() {
  Device& self = device();
  for (auto stream = self.returned.begin(); stream != self.returned.end(); ++stream) {
    const std::size_t number = *stream;
    if (self.known[number] < self.queued[number]) continue;
    self.returned.erase(stream);
    return number;
  }
  return self.streams++;
}

void return_stream(std::size_t stream) { device().returned.push_back(stream); }

void add(std::size_t stream, Clock& clock, Work work) {
  Device& self = device();
  if (self.pending.size() >= most_pending) {
    self.run_through(self.queued, false, most_pending / 2);
    self.back_to_host();
  }
  const Ticket ticket{stream, self.queued[stream] + 1};
  self.known.learn(Ticket{0, self.known[0] + 1});
  self.queued.learn(ticket);
  clock.learn(self.known);
  clock.learn(ticket);
  if (work.has_results) {
    last_results = ticket;
    self.released_early = watching = false;
  }
  self.last_call = seconds();
  self.pending.push_back({std::move(work), ticket, clock, self.known, self.last_call,
                          observer().counting});
  self.polled = false;
  ahead = true;
  if (!std::exchange(self.watched, true)) std::thread(&Device::watch, &self).detach();
}

void hurry(const Clock& clock) {
  device().run_through(clock, false);
  device().back_to_host();
}

void hurry_all() {
  device().run_all(false);
  device().back_to_host();
}

void wait_for(const Clock& clock) {
  device().run_through(clock, true);
  device().tell_host(clock);
  flush_device_output();
}

void wait_for_all() {
  device().run_all(true);
  wait_for(device().queued);
}

bool poll(const Clock& clock) {
  Device& self = device();
  if (seconds() - self.last_call > long_pause) self.run_through(clock, false);
  if (std::exchange(self.polled, true)) self.run_through(clock, false, 1);
  self.done.learn(Ticket{0, self.known[0]});
  const bool finished = self.done.covers(clock);
  self.tell_host(finished ? clock : Clock());
  if (finished) flush_device_output();
  return finished;
}

void note_watching() { watching = true; }

void note_release() {
  if (!device().known.covers(last_results)) device().released_early = true;
}

const Clock& host_knows() { return device().known; }
bool host_is_ahead() { return ahead; }
const Task* running() { return running_task; }

}  // namespace tasks
}  // namespace stepwise_cpu
