// Prints what the model predicts, on standard error.
#pragma once

#include <cstdint>

#include "model/prediction.hpp"
#include "model/timeline.hpp"

namespace stepwise_cpu {

// The sums of a kernel's longest launch, and the time of all its launches.
void print_prediction(const Prediction& longest, std::uint64_t launches, double all_us);

// The totals, and a row for each stream if there are several.
void print_timeline(const std::vector<Span>& spans);

}  // namespace stepwise_cpu
