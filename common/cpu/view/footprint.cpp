#include "view/footprint.hpp"

#include <algorithm>

namespace stepwise_cpu {
namespace {

constexpr std::size_t most_ranges = 4096, most_runs = 256;

}  // namespace

void Footprint::add(std::size_t first, std::size_t bytes) {
  if (!ranges_.empty() && ranges_.back().first <= first &&
      first <= ranges_.back().end) {
    ranges_.back().end = std::max(ranges_.back().end, first + bytes);
    return;
  }
  ranges_.push_back({first, first + bytes});
  if (ranges_.size() < 2 * most_ranges) return;
  merge();
  while (ranges_.size() > most_ranges) coarsen();
}

void Footprint::merge() {
  std::sort(ranges_.begin(), ranges_.end(),
            [](Range one, Range other) { return one.first < other.first; });
  for (const Range range : std::exchange(ranges_, {})) {
    if (ranges_.empty() || range.first > ranges_.back().end + ignored_gap_)
      ranges_.push_back(range);
    ranges_.back().end = std::max(ranges_.back().end, range.end);
  }
}

void Footprint::coarsen() {
  ignored_gap_ = std::max<std::size_t>(4, 2 * ignored_gap_);
  merge();
}

Json Footprint::runs() {
  struct Run {
    std::size_t first, bytes, stride, count;
  };
  std::vector<Run> found;
  for (merge();; coarsen()) {
    found.clear();
    for (const auto [first, end] : ranges_) {
      if (!found.empty() && found.back().bytes == end - first) {
        Run& last = found.back();
        if (last.count == 1) last.stride = first - last.first;
        if (first == last.first + last.count * last.stride) {
          ++last.count;
          continue;
        }
      }
      found.push_back({first, end - first, 0, 1});
    }
    if (found.size() <= most_runs) break;
  }
  std::vector<Json> all;
  all.reserve(found.size());
  for (const Run& run : found)
    all.push_back(Json::list({run.first, run.bytes, run.stride, run.count}));
  return Json::list(all);
}

}  // namespace stepwise_cpu
