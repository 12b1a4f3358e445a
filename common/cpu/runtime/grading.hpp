// What the labs' grader may ask of a profiled run, in its environment.
#pragma once

#include <cstdlib>
#include <sstream>

namespace stepwise_cpu {

struct Grading {
  // A whole block advances together, one access at a time, and work runs as soon as it
  // is queued. A missing barrier, event or wait then does no harm. Nothing is counted.
  bool abreast = false;

  bool only_grids = false;  // launches are noted, but no thread runs
  bool one_thread = false;  // every launch is of one block, with one thread

  // A grid of so many blocks gets only the share that falls to the modelled SMs.
  unsigned whole_grid = 0, its_share = 0;

  static Grading asked() {
    Grading grading;
    grading.abreast = std::getenv("STEPWISE_ABREAST") != nullptr;
    grading.only_grids = std::getenv("STEPWISE_ONLY_GRIDS") != nullptr;
    grading.one_thread = std::getenv("STEPWISE_ONE_THREAD") != nullptr;
    if (const char* pair = std::getenv("STEPWISE_GRID_SHARE"))
      std::istringstream(pair) >> grading.whole_grid >> grading.its_share;
    return grading;
  }
};

}  // namespace stepwise_cpu
