// Adds up a launch's demand from what its warps do.
#pragma once

#include <map>

#include "hooks/operations.hpp"
#include "model/relay.hpp"
#include "model/waits.hpp"

namespace stepwise_cpu {

class Tally {
 public:
  void begin_launch(const Launch& launch);
  void begin_block(const Block& block);
  void compute(const Thread* warp, Operations operations);

  // `conflicts` are those of a request to shared memory.
  void request(const Thread* warp, Site site, Event event, Request request,
               unsigned conflicts, Atomic atomic);
  void pass_barrier(const Block& block);
  Demand end_launch();

  Hierarchy memory;
  Relay relay;

 private:
  struct Warp {
    Chain chain;
    Batches global, shared;
    std::array<unsigned, 32> accesses{};  // by lane
    Loop loop = Loop::none;               // the latest that it was in
  };

  // Several are under way only when one waits for another.
  struct Running {
    const Block* block = nullptr;
    std::size_t sm = 0;
    std::vector<Warp> warps;

    Chain longest() const;
  };

  Running& running(const Block& block);
  void end_block(const Running& block);

  Demand demand_;
  std::vector<SmDemand> sms_;
  std::map<const Block*, Running> blocks_;
  Running* latest_ = nullptr;
};

}  // namespace stepwise_cpu
