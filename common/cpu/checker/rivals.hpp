// Which task made an earlier access, and whether it is sure to come before the present.
// Tasks run one after another here, so a time on the checker's clock names its task.
#pragma once

#include <deque>

#include "checker/knowledge.hpp"
#include "runtime/tasks.hpp"
#include "scheduler/launch.hpp"

namespace stepwise_cpu {

// A task, or a stretch of the host's code.
struct Stint {
  Time began = 0;
  Ticket ticket;
  std::string what;  // empty for a kernel
  Address caller = 0;
  Order launch = {};

  bool is_hosts() const { return ticket.stream == 0; }
};

class Rivals {
 public:
  void task_began(const Task& task, const Clock& settled, Time now);
  void launch_began(const Order& launch);

  // Whether the host's present stretch has begun, and its beginning.
  bool host_is_running() const;
  void host_began(Time now);

  const Stint& present() const { return stints_.back(); }

  // Every access before this time comes before the present.
  Time unordered_from() const { return unordered_from_; }

  // The stint at that time, if it could run beside the present one.
  const Stint* rival_at(Time time) const {
    return time >= unordered_from_ && time < present().began ? look_up(time) : nullptr;
  }

 private:
  void begin(Stint stint, const Clock& clock);
  const Stint* look_up(Time time) const;

  std::deque<Stint> stints_;
  Clock clock_;  // the present one's
  Time unordered_from_ = 0;
};

}  // namespace stepwise_cpu
