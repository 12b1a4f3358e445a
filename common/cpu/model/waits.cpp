#include "model/waits.hpp"

#include "scheduler/warp.hpp"

namespace stepwise_cpu {
namespace {

constexpr unsigned unrolling = 8;  // nvcc unrolls a long loop 4 to 16 times

// Addresses that come from threadIdx are evenly spaced, but for the ends of rows.
bool is_evenly_spaced(const Request& request) {
  Address last = 0, step = 0;
  int changes = 0;
  for_lanes(request.lanes, [&](unsigned lane) {
    changes += request.addresses[lane] - last != step ? 1 : 0;
    step = request.addresses[lane] - last;
    last = request.addresses[lane];
  });
  return changes <= 8;
}

// A hash of the distances between the lanes' addresses. Zero if there are none.
Address shape_of(const Request& request, Address first) {
  Address shape = 0;
  for_lanes(request.lanes, [&](unsigned lane) {
    shape = 31 * shape + request.addresses[lane] - first;
  });
  return shape;
}

void add_waits(Chain& chain, Level level, double count) {
  if (level == Level::near) chain.near_waits += count;
  if (level == Level::l2) chain.l2_waits += count;
  if (level == Level::dram) chain.dram_waits += count;
}

}  // namespace

// An address that follows no pattern has probably come from an earlier load.
void Batches::load(Site site, const Request& request, Level level, Chain& chain) {
  auto history = std::find_if(histories_.begin(), histories_.end(),
                              [&](const History& one) { return one.site == site; });
  if (history == histories_.end()) history = histories_.insert(history, {site});
  const Address address = request.addresses[__builtin_ctz(request.lanes)];
  const Address step = address - history->last;
  const Address shape = shape_of(request, address);
  const bool foreseen =
      (shape != 0 && shape == history->shape) ||
      (history->seen < 2 ? is_evenly_spaced(request) : step == history->step);
  if (!foreseen || (history->batch == batch_ && history->in_batch == unrolling))
    close();
  if (slowest_ == Level::none) ++batch_;
  const std::uint64_t in_batch = history->batch == batch_ ? history->in_batch + 1 : 1;
  *history = {site, address, step, shape, history->seen + 1, batch_, in_batch};

  if (level <= slowest_) return;
  add_waits(chain, slowest_, -1);
  add_waits(chain, level, 1);
  slowest_ = level;
}

}  // namespace stepwise_cpu
