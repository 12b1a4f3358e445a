// Collects what the checker finds, folds the repeats, and prints the rest.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "hooks/calls.hpp"

namespace stepwise_cpu {

enum class Fault : char {
  out_of_bounds,
  misaligned,
  use_after_free,
  host_pointer,
  null_pointer,
  device_pointer_on_host,
  constant_written,
  bad_operands,
  refused_call,
  lost_output,
  divergent_barrier,
  deadlock,
  race_with_host,
  race_between_streams,
  // The widest first, since what mends that mends the others.
  race_between_blocks,
  race_in_block,
  race_in_warp,
  copy_in_flight,
  uninitialised,
  // Only notes, because correct code does these too.
  absent_lane,
  same_value,
};

// One party to a fault, such as "write by thread 3 of block 0", and where it was.
struct Side {
  std::string what;
  Site site;
};

// A byte of an array, or near one.
struct Spot {
  std::string array;  // empty if there is none
  std::size_t array_bytes = 0;
  std::ptrdiff_t byte = 0;
};

struct Finding {
  std::string headline;
  std::vector<Side> sides;
  std::string mend = {};  // unless it is the usual one for its kind
  std::vector<Side> context = {};
  bool two_stores = false;
  std::uint64_t times = 0;
  Spot spot = {};
};

// A finding as it was printed, with its mend filled in.
struct Report {
  Finding finding;
  std::string kernel;  // empty if the fault lies in no one kernel
  bool is_note = false;
};

class Findings {
 public:
  // `describe` makes the Finding, and is called only for the first of its kind.
  template <class Describe>
  void add(Fault fault, Site one, Site other, Describe describe) {
    Finding& finding = fresh_[{fault, std::min(one, other), std::max(one, other)}];
    if (finding.times == 0) finding = describe();
    ++finding.times;
  }

  void withdraw(Fault fault, Site one, Site other) {
    fresh_.erase({fault, std::min(one, other), std::max(one, other)});
  }

  // Prints what was added since the last call, unless the same lines were reported
  // before. From the first finding on, the program's exit status will be 3.
  void print(const std::string& kernel);

  bool has_fresh() const { return !fresh_.empty(); }
  static bool any() { return count() > 0; }
  static std::size_t count();  // without the notes
  static const std::vector<Report>& reports();

  // For faults after which the program cannot sensibly go on.
  [[noreturn]] static void end_program();

 private:
  std::map<std::tuple<Fault, Site, Site>, Finding> fresh_;
  std::set<std::pair<Fault, std::set<std::string>>> printed_;
  std::set<std::string> racing_lines_;
};

}  // namespace stepwise_cpu
