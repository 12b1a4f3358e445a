// A launch's predicted time, and the sums behind it.
#pragma once

#include <string>
#include <vector>

#include "model/demand.hpp"

namespace stepwise_cpu {

// The time that one part of the card needs, if nothing else holds it up.
struct Term {
  std::string name;  // "DRAM"
  std::string sum;   // "4096 sectors x 0.0109 ns"
  double us = 0;
};

struct Prediction {
  std::string card;       // "NVIDIA H100 80GB HBM3"
  std::string occupancy;  // "4096 blocks of 8 warps, 8 at once on an SM: ..."
  std::vector<Term> terms;
  std::string limit;  // the name of the largest term
  double us = 0;
  std::string sum;  // how the terms make that time
};

Prediction predict(const Demand& demand);

}  // namespace stepwise_cpu
