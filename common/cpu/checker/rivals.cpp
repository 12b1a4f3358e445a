#include "checker/rivals.hpp"

#include <algorithm>

namespace stepwise_cpu {

void Rivals::task_began(const Task& task, const Clock& settled, Time now) {
  while (!stints_.empty() && settled.covers(stints_.front().ticket))
    stints_.pop_front();
  begin({now, task.ticket, task.work.what, task.work.caller}, task.clock);
}

void Rivals::launch_began(const Order& launch) {
  stints_.back().launch = launch;
  stints_.back().launch.arguments = {};
}

bool Rivals::host_is_running() const {
  const Clock& known = tasks::host_knows();
  return !stints_.empty() && present().is_hosts() &&
         present().ticket.number == known[0] + 1 && clock_.covers(known);
}

void Rivals::host_began(Time now) {
  Clock clock = tasks::host_knows();
  const Ticket ticket{0, clock[0] + 1};
  clock.learn(ticket);
  begin({now, ticket, "the host"}, clock);
}

void Rivals::begin(Stint stint, const Clock& clock) {
  // What came before the last stint comes before one that follows it. Skipping that
  // keeps a long run of launches without a wait from taking quadratic time.
  const Time known = clock.covers(clock_) ? unordered_from_ : 0;
  const auto first =
      std::partition_point(stints_.begin(), stints_.end(),
                           [&](const Stint& one) { return one.began < known; });
  clock_ = clock;
  const auto rival = std::find_if(first, stints_.end(), [&](const Stint& one) {
    return !clock.covers(one.ticket);
  });
  unordered_from_ = rival == stints_.end() ? stint.began : rival->began;
  stints_.push_back(std::move(stint));
}

const Stint* Rivals::look_up(Time time) const {
  const auto next =
      std::partition_point(stints_.begin(), stints_.end(),
                           [&](const Stint& one) { return one.began <= time; });
  const Stint& stint = *std::prev(next);
  return clock_.covers(stint.ticket) ? nullptr : &stint;
}

}  // namespace stepwise_cpu
