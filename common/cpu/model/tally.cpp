#include "model/tally.hpp"

#include "model/speeds.hpp"
#include "runtime/device.hpp"
#include "scheduler/block.hpp"
#include "scheduler/warp.hpp"

namespace stepwise_cpu {
namespace {

constexpr std::array chain_counts{&Chain::dependent,  &Chain::independent,
                                  &Chain::near_waits, &Chain::l2_waits,
                                  &Chain::dram_waits, &Chain::barriers};
constexpr std::array sm_counts{&SmDemand::fp32,          &SmDemand::integer,
                               &SmDemand::fp64,          &SmDemand::wmma,
                               &SmDemand::shared_passes, &SmDemand::l1_passes,
                               &SmDemand::sectors,       &SmDemand::blocks};

// The most lanes that want one address.
unsigned rivals(const Request& request) {
  unsigned most = 0;
  for_lanes(request.lanes, [&](unsigned lane) {
    unsigned same = 0;
    for_lanes(request.lanes, [&](unsigned other) {
      same += request.addresses[other] == request.addresses[lane] ? 1 : 0;
    });
    most = std::max(most, same);
  });
  return most;
}

bool is_one_address(const Request& request) {
  const Address first = request.addresses[__builtin_ctz(request.lanes)];
  bool same = true;
  for_lanes(request.lanes,
            [&](unsigned lane) { same = same && request.addresses[lane] == first; });
  return same;
}

}  // namespace

Chain Tally::Running::longest() const {
  const auto shorter = [](const Warp& one, const Warp& other) {
    return one.chain.ns() < other.chain.ns();
  };
  return std::max_element(warps.begin(), warps.end(), shorter)->chain;
}

Tally::Running& Tally::running(const Block& block) {
  if (latest_ == nullptr || latest_->block != &block) latest_ = &blocks_[&block];
  return *latest_;
}

void Tally::begin_launch(const Launch& launch) {
  const std::size_t shared_bytes = launch.static_bytes + launch.shared_bytes;
  const int resident = resident_blocks_per_multiprocessor(
      static_cast<int>(launch.threads()), shared_bytes);
  const unsigned warps = (launch.threads() + 31) / 32;
  demand_ = {static_cast<double>(launch.blocks()), 1.0 * warps, 1.0 * resident};
  sms_.assign(static_cast<std::size_t>(speeds().sms), {});
  memory.begin_launch(resident * shared_bytes);
}

// The blocks are dealt out to the SMs in turn.
void Tally::begin_block(const Block& block) {
  Running& state = running(block);
  if (state.block != nullptr) end_block(state);
  state.block = &block;
  state.sm = block.number % sms_.size();
  state.warps.resize(block.threads.size() / 32);
  for (Warp& warp : state.warps) {
    warp.chain = {};
    warp.accesses = {};
    warp.loop = Loop::none;
    warp.global.forget();
    warp.shared.forget();
  }
  ++sms_[state.sm].blocks;
}

void Tally::end_block(const Running& block) {
  const Chain chain = block.longest();
  for (const auto count : chain_counts) demand_.mean.*count += chain.*count;
  if (chain.ns() > demand_.longest.ns()) demand_.longest = chain;
  for (const Warp& warp : block.warps) {
    for (const double accesses : warp.accesses) {
      demand_.accesses += accesses;
      demand_.busiest = std::max(demand_.busiest, accesses);
    }
  }
}

void Tally::compute(const Thread* warp, Operations operations) {
  Running& block = running(*warp->block);
  SmDemand& sm = sms_[block.sm];
  Warp& state = block.warps[warp->number / 32];
  if (operations.loop() != Loop::none) state.loop = operations.loop();
  const bool unrolled = state.loop == Loop::unrolled;
  const unsigned integer =
      operations[Operation::integer] + (unrolled ? 0 : operations[Operation::index]);
  sm.fp32 += operations[Operation::fp32];
  sm.integer += integer;
  sm.fp64 += operations[Operation::fp64];
  sm.wmma += operations[Operation::wmma];
  sm.shared_passes += operations[Operation::shuffle];  // which takes the same path
  state.chain.near_waits += operations[Operation::shuffle];
  // An unrolled loop usually works on the elements of an array, each by itself.
  (unrolled ? state.chain.independent : state.chain.dependent) +=
      integer + operations[Operation::fp32] + operations[Operation::fp64] +
      operations[Operation::wmma];
}

void Tally::request(const Thread* warp, Site site, Event event, Request request,
                    unsigned conflicts, Atomic atomic) {
  Running& block = running(*warp->block);
  SmDemand& sm = sms_[block.sm];
  Warp& state = block.warps[warp->number / 32];
  const bool shared = event >= Event::shared_load;
  Batches& batches = shared ? state.shared : state.global;
  ++state.chain.independent;
  for_lanes(request.lanes, [&](unsigned lane) { ++state.accesses[lane]; });

  Level level = Level::near;
  if (shared) {
    const double passes =
        fewest_passes(request, event == Event::shared_load) + conflicts;
    // Shared memory cannot add floats. Each lane reads, adds and swaps until it wins.
    const bool retries = event == Event::shared_atomic && atomic == Atomic::floating;
    const unsigned trips = retries ? 2 * rivals(request) : 0;
    sm.shared_passes += passes * std::max(trips, 1U);
    // If all the lanes want one word, the block's other warps probably do too.
    state.chain.near_waits += trips * (trips == 64 ? demand_.warps_per_block : 1);
  } else {
    ++sm.integer;  // for the address
    // nvcc lets one lane speak for a warp that updates one integer, and L2 updates that
    // about twice as fast as a float.
    const bool counter = event == Event::global_atomic && atomic == Atomic::integer &&
                         is_one_address(request);
    if (counter) request.lanes &= -request.lanes;
    level = memory.serve(event, request, block.sm, sm, demand_, counter ? 0.5 : 1);
    if (event == Event::global_atomic && atomic == Atomic::swap) ++state.chain.l2_waits;
  }

  const bool asynchronous =
      !shared && !warp[__builtin_ctz(request.lanes)].copies.empty();
  if (event != Event::global_load && event != Event::shared_load) {
    batches.close();
  } else if (!asynchronous) {
    batches.load(site, request, level, state.chain);
  }
}

// All wait for the slowest.
void Tally::pass_barrier(const Block& block) {
  Running& state = running(block);
  Chain chain = state.longest();
  ++chain.barriers;
  for (Warp& warp : state.warps) {
    warp.chain = chain;
    warp.global.close();
    warp.shared.close();
  }
}

Demand Tally::end_launch() {
  for (const auto& [block, state] : blocks_) end_block(state);
  blocks_.clear();
  latest_ = nullptr;
  demand_.hand_overs = relay.end_launch();
  for (const auto count : chain_counts) demand_.mean.*count /= demand_.blocks;
  for (const SmDemand& sm : sms_) {
    for (const auto count : sm_counts)
      demand_.sm.*count = std::max(demand_.sm.*count, sm.*count);
  }
  return demand_;
}

}  // namespace stepwise_cpu
