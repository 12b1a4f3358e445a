// How often a warp must wait for memory. It does not wait for each load: nvcc moves
// loads up, so that several are in flight and the warp waits once for the batch.
#pragma once

#include "model/hierarchy.hpp"

namespace stepwise_cpu {

// The loads of one warp from one space, global or shared.
class Batches {
 public:
  void load(Site site, const Request& request, Level level, Chain& chain);

  // No load moves above a store to the same space, or above a barrier.
  void close() { slowest_ = Level::none; }

  void forget() {
    close();
    histories_.clear();
  }

 private:
  struct History {
    Site site;
    Address last = 0, step = 0, shape = 0;
    std::uint64_t seen = 0, batch = 0, in_batch = 0;
  };

  std::vector<History> histories_;
  std::uint64_t batch_ = 0;
  Level slowest_ = Level::none;  // of the open batch
};

}  // namespace stepwise_cpu
