// The device: the limits of the card that -arch chose, and few multiprocessors.
#pragma once

#include <cstddef>

#include "runtime/cards.hpp"
#include "stepwise_cpu/api.h"

namespace stepwise_cpu {

const Card& card();
const cudaDeviceProp& properties();

// Whether some file was compiled with --default-stream per-thread.
bool has_stream_per_thread();

int resident_blocks_per_multiprocessor(int threads, std::size_t shared_bytes);

}  // namespace stepwise_cpu
