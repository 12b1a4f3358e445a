// Listens to the profiler, and keeps all its counts and a sample of what it counted.
#pragma once

#include <optional>

#include "counters/profiler.hpp"
#include "view/footprint.hpp"
#include "view/sample.hpp"

namespace stepwise_cpu {

// page/data.js says what each record holds. The sizes here and in writer.cpp add up to
// less than 5 MB.
struct Recording {
  struct Kernel {
    std::size_t number = 0;
    std::uint64_t launches = 0, blocks = 0;
    Profile profile;
  };

  std::map<std::string, Kernel> kernels;
  std::vector<Site> sites;  // by the numbers that requests give them
  std::vector<Span> timeline;
  std::size_t spans = 0;  // of which `timeline` has the first
  Sample launches{300}, requests{1600}, footprints{700};
};

class Recorder final : public Audience {
 public:
  const Recording& recording() const { return recording_; }

  void launch_began(const Launch& launch);

  bool wants_tables() const override { return false; }
  void requested(const Thread* warp, Site site, Event event, const Request& request,
                 unsigned cost) override;
  void stepped(const Thread* warp, unsigned lanes, Site start) override;
  void launch_ended(const Launch& launch, const Profile& profile,
                    const Prediction& prediction) override;
  void program_ended(const std::vector<Span>& timeline) override;

 private:
  using Key = Profile::key_type;

  struct Array {
    std::string name;
    std::size_t bytes = 0;
    std::size_t unit = 16;  // the narrowest access, which we take for an element
  };

  struct RunningBlock {
    std::uint64_t number = 0;
    bool keeps_requests = false, keeps_footprints = false;
    std::map<std::pair<Key, unsigned>, unsigned> requests_of_warp;
    std::map<std::pair<std::size_t, bool>, Footprint> footprints;  // by array, writing
  };

  struct Costliest {
    unsigned cost = 0;
    std::optional<Json> record;
  };

  struct RunningLaunch {
    std::uint64_t number = 0, blocks = 0;
    std::uint64_t rank = 0;  // 0 if only its counts are kept
    std::uint64_t requests = 0;
    std::vector<Array> arrays;
    std::multimap<const void*, std::size_t> array_numbers;
    std::map<const Block*, RunningBlock> running;
    std::map<Key, Costliest> costliest;
  };

  // Where lanes go from a branch. GCC may give the start there the line of an earlier
  // use of a parameter, so we also note a later place that the same step reaches.
  struct Goal {
    std::size_t site = 0;  // the later place has the next number
    bool was_reached = false;
  };

  Json goal_of(const Thread& lane);
  void note_arrival(const Thread& lane, Site start);
  RunningBlock& block_of(const Thread* warp);
  void close(RunningBlock& block);
  std::uint64_t rank_of_block(std::uint64_t number) const;
  std::optional<std::size_t> number_of(const Allocation& allocation);
  std::size_t number_of(const Key& key);
  void note_footprint(RunningBlock& block, Event event, const Request& request);
  template <class Details>
  void offer(const Thread* warp, const Key& key, unsigned cost, Details details);

  Recording recording_;
  RunningLaunch launch_;
  std::map<Key, std::size_t> site_numbers_;
  std::map<Site, Goal> goals_;
  std::optional<Site> first_request_;  // of the present step
};

}  // namespace stepwise_cpu
