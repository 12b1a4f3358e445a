#include "view/recorder.hpp"

#include <algorithm>

#include "reports/arrays.hpp"
#include "scheduler/block.hpp"
#include "scheduler/warp.hpp"

namespace stepwise_cpu {
namespace {

// Of one launch. The blocks are its first and its last, where the edge cases are.
constexpr std::uint64_t blocks_with_requests = 64, blocks_with_footprints = 4096;
constexpr std::size_t most_arrays = 64;
constexpr unsigned most_requests_of_a_warp = 256;  // at one site
constexpr std::size_t most_spans = 2000;

// A kernel's first 8 launches are kept, then the 16th, the 32nd and so on.
std::uint64_t rank_of_launch(std::uint64_t nth) {
  if (nth <= 8) return nth;
  return (nth & (nth - 1)) == 0 ? 5 + __builtin_ctzll(nth) : 0;
}

// [step, times, step, times, ...]: how each active lane's address follows from the one
// before. Most requests take four numbers.
Json steps_of(const Request& request, Address origin) {
  std::vector<std::pair<std::ptrdiff_t, unsigned>> steps;
  for_lanes(request.lanes, [&](unsigned lane) {
    const auto step = static_cast<std::ptrdiff_t>(request.addresses[lane] - origin);
    if (steps.empty() || steps.back().first != step) steps.emplace_back(step, 0);
    ++steps.back().second;
    origin = request.addresses[lane];
  });
  std::vector<Json> numbers;
  for (const auto& [step, times] : steps) numbers.insert(numbers.end(), {step, times});
  return Json::list(numbers);
}

Json json_of(dim3 extent) { return Json::list({extent.x, extent.y, extent.z}); }

Json json_of(const Prediction& prediction) {
  std::vector<Json> terms;
  terms.reserve(prediction.terms.size());
  for (const Term& term : prediction.terms)
    terms.push_back(Json::list({term.name, term.sum, term.us}));
  return Json::object({{"occupancy", prediction.occupancy},
                       {"terms", Json::list(terms)},
                       {"limit", prediction.limit},
                       {"sum", prediction.sum},
                       {"us", prediction.us}});
}

// A step is known by where it starts, and the profiler's branch by where it ends.
Site branch_after(Site start, const Profile& profile) {
  for (auto row = profile.lower_bound({start, Event{}}); row != profile.end(); ++row) {
    const auto& [site, event] = row->first;
    if (event == Event::branch && site.calls == start.calls) return site;
  }
  return start;
}

}  // namespace

void Recorder::launch_began(const Launch& launch) {
  const auto kernel = recording_.kernels.find(launch.name());
  const bool is_new = kernel == recording_.kernels.end();
  launch_.rank = rank_of_launch(is_new ? 1 : kernel->second.launches + 1);
  launch_.blocks = launch.blocks();
}

void Recorder::requested(const Thread* warp, Site site, Event event,
                         const Request& request, unsigned cost) {
  if (launch_.rank == 0) return;
  if (!first_request_) first_request_ = site;
  RunningBlock& block = block_of(warp);
  if (block.keeps_footprints && event < Event::shared_load)
    note_footprint(block, event, request);
  const Allocation& allocation =
      *arena::near(request.addresses[__builtin_ctz(request.lanes)]);
  const std::optional<std::size_t> array = number_of(allocation);
  if (!array) return recording_.requests.leave_one_out();
  std::size_t& unit = launch_.arrays[*array].unit;
  unit = std::min(unit, request.bytes);
  offer(warp, {site, event}, cost, [&] {
    return Json::list(
        {request.lanes, *array, request.bytes, steps_of(request, allocation.begin())});
  });
}

void Recorder::stepped(const Thread* warp, unsigned lanes, Site start) {
  if (launch_.rank == 0) return;
  note_arrival(warp[__builtin_ctz(lanes)], start);
  const auto companions = [&](const Thread& leader) {
    unsigned found = 0;
    for_lanes(lanes, [&](unsigned lane) {
      if (warp[lane].stopped_at == leader.stopped_at) found |= 1U << lane;
    });
    return found;
  };
  if (companions(warp[__builtin_ctz(lanes)]) == lanes) return;
  offer(warp, {start, Event::branch}, 1, [&] {
    std::vector<Json> paths;
    for (unsigned left = lanes; left != 0;) {
      const Thread& leader = warp[__builtin_ctz(left)];
      paths.push_back(Json::list({companions(leader), goal_of(leader)}));
      left &= ~companions(leader);
    }
    return Json::list(paths);
  });
}

// A lane that a fault has stopped goes nowhere.
Json Recorder::goal_of(const Thread& lane) {
  if (lane.stopped_at == 0) return Json::list({});
  const Site start{lane.stopped_at, lane.calls};
  const auto [entry, is_new] = goals_.try_emplace(start, Goal{recording_.sites.size()});
  if (is_new) recording_.sites.insert(recording_.sites.end(), 2, start);
  return Json::list({entry->second.site, entry->second.site + 1});
}

void Recorder::note_arrival(const Thread& lane, Site start) {
  constexpr Address past_a_call = 6;  // the one that stopped the lane
  const std::optional<Site> request = std::exchange(first_request_, std::nullopt);
  const auto goal = goals_.find(start);
  if (goal == goals_.end() || std::exchange(goal->second.was_reached, true)) return;
  const bool went_on = lane.stopped_at > start.code && lane.calls == start.calls;
  recording_.sites[goal->second.site + 1] = request.value_or(
      went_on ? Site{lane.stopped_at - past_a_call, lane.calls} : start);
}

// Early launches, outer blocks and a loop's first trips have the lowest ranks.
template <class Details>
void Recorder::offer(const Thread* warp, const Key& key, unsigned cost,
                     Details details) {
  RunningBlock& block = block_of(warp);
  const unsigned warp_number = warp->number / 32;
  const std::uint64_t serial = launch_.requests++;
  const auto record = [&] {
    return Json::list({launch_.number, serial, number_of(key),
                       static_cast<int>(key.second), block.number, warp_number, cost,
                       details()});
  };
  Costliest& costliest = launch_.costliest[key];
  if (!costliest.record || cost > costliest.cost) costliest = {cost, record()};

  Sample& requests = recording_.requests;
  if (!block.keeps_requests) return requests.leave_one_out();
  const unsigned nth = ++block.requests_of_warp[{key, warp_number}];
  if (nth > most_requests_of_a_warp) return requests.leave_one_out();
  const std::uint64_t rank = rank_of_block(block.number) * nth;
  if (requests.wants(rank)) requests.add(rank, record());
}

void Recorder::note_footprint(RunningBlock& block, Event event,
                              const Request& request) {
  const Allocation* allocation = nullptr;
  Footprint* footprint = nullptr;
  for_lanes(request.lanes, [&](unsigned lane) {
    const Address address = request.addresses[lane];
    if (arena::near(address) != allocation) {
      allocation = arena::near(address);
      const std::optional<std::size_t> array = number_of(*allocation);
      footprint =
          array ? &block.footprints[{*array, event != Event::global_load}] : nullptr;
    }
    if (footprint == nullptr) return recording_.footprints.leave_one_out();
    footprint->add(address - allocation->begin(), request.bytes);
  });
}

// A Block runs one block after another, and several are at work if blocks wait.
Recorder::RunningBlock& Recorder::block_of(const Thread* warp) {
  const auto [entry, is_new] = launch_.running.try_emplace(warp->block);
  RunningBlock& block = entry->second;
  if (!is_new && block.number == warp->block->number) return block;
  close(block);
  block.number = warp->block->number;
  const std::uint64_t rank = rank_of_block(block.number);
  block.keeps_requests =
      rank <= launch_.rank * blocks_with_requests && recording_.requests.wants(rank);
  block.keeps_footprints = rank <= launch_.rank * blocks_with_footprints &&
                           recording_.footprints.wants(rank);
  if (!block.keeps_footprints) recording_.footprints.leave_one_out();
  return block;
}

void Recorder::close(RunningBlock& block) {
  for (auto& [use, footprint] : block.footprints) {
    const Json runs = footprint.runs();
    recording_.footprints.add(rank_of_block(block.number),
                              Json::list({launch_.number, block.number, use.first,
                                          use.second, footprint.is_rough(), runs}));
  }
  block = {};
}

// From both ends of the grid in turn: the first block, the last, the second, ...
std::uint64_t Recorder::rank_of_block(std::uint64_t number) const {
  return launch_.rank * std::min(2 * number + 1, 2 * (launch_.blocks - number));
}

// Each running block has its own copy of a shared array, under the same name.
std::optional<std::size_t> Recorder::number_of(const Allocation& allocation) {
  const void* identity = &allocation;
  if (allocation.space == Space::shared) identity = allocation.name;
  for (auto [known, end] = launch_.array_numbers.equal_range(identity); known != end;
       ++known) {
    if (launch_.arrays[known->second].bytes == allocation.bytes) return known->second;
  }
  if (launch_.arrays.size() == most_arrays) return std::nullopt;
  launch_.array_numbers.emplace(identity, launch_.arrays.size());
  launch_.arrays.push_back({name_of(allocation), allocation.bytes});
  return launch_.arrays.size() - 1;
}

std::size_t Recorder::number_of(const Key& key) {
  const auto [entry, is_new] = site_numbers_.try_emplace(key, recording_.sites.size());
  if (is_new) recording_.sites.push_back(key.first);
  return entry->second;
}

void Recorder::launch_ended(const Launch& launch, const Profile& profile,
                            const Prediction& prediction) {
  const auto [entry, is_new] = recording_.kernels.try_emplace(launch.name());
  Recording::Kernel& kernel = entry->second;
  if (is_new) kernel.number = recording_.kernels.size() - 1;
  ++kernel.launches;
  kernel.blocks += launch.blocks();
  for (const auto& [key, count] : profile) kernel.profile[key] += count;
  if (launch_.rank == 0) return recording_.launches.leave_one_out();

  for (auto& [runner, block] : launch_.running) close(block);
  for (const auto& [key, costliest] : launch_.costliest) {
    if (costliest.record) recording_.requests.add(launch_.rank - 1, *costliest.record);
    if (key.second == Event::branch)
      recording_.sites[number_of(key)] = branch_after(key.first, profile);
  }
  std::vector<Json> arrays;
  arrays.reserve(launch_.arrays.size());
  for (const Array& array : launch_.arrays)
    arrays.push_back(Json::list({array.name, array.bytes, array.unit}));
  recording_.launches.add(launch_.rank,
                          Json::object({{"number", launch_.number},
                                        {"kernel", kernel.number},
                                        {"nth", kernel.launches},
                                        {"grid", json_of(launch.grid)},
                                        {"block", json_of(launch.block)},
                                        {"arrays", Json::list(arrays)},
                                        {"prediction", json_of(prediction)}}));
  const std::uint64_t next = launch_.number + 1;
  launch_ = {};
  launch_.number = next;
}

void Recorder::program_ended(const std::vector<Span>& timeline) {
  recording_.spans = timeline.size();
  recording_.timeline.resize(std::min(timeline.size(), most_spans));
  std::partial_sort_copy(
      timeline.begin(), timeline.end(), recording_.timeline.begin(),
      recording_.timeline.end(),
      [](const Span& one, const Span& other) { return one.start_us < other.start_us; });
}

}  // namespace stepwise_cpu
