// A vector clock: how much of each stream's work comes before some moment.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace stepwise_cpu {

// A task, by its stream's number and its own number in that stream, from 1. Stream 0 is
// the host, whose "tasks" are its stretches of code between two that it queues.
struct Ticket {
  std::size_t stream = 0;
  std::uint64_t number = 0;
};

class Clock {
 public:
  std::uint64_t operator[](std::size_t stream) const {
    return stream < counts_.size() ? counts_[stream] : 0;
  }

  bool covers(Ticket ticket) const { return (*this)[ticket.stream] >= ticket.number; }

  bool covers(const Clock& other) const {
    for (std::size_t i = 0; i < other.counts_.size(); ++i) {
      if (!covers(Ticket{i, other[i]})) return false;
    }
    return true;
  }

  void learn(Ticket ticket) {
    if (ticket.stream >= counts_.size()) counts_.resize(ticket.stream + 1);
    counts_[ticket.stream] = std::max(counts_[ticket.stream], ticket.number);
  }

  void learn(const Clock& other) {
    for (std::size_t i = other.counts_.size(); i-- > 0;) learn(Ticket{i, other[i]});
  }

 private:
  std::vector<std::uint64_t> counts_;
};

}  // namespace stepwise_cpu
