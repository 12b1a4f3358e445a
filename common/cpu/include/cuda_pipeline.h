// Asynchronous copies from global to shared memory. A copy lands as late as it may, at
// the wait, so that code that reads too early gets a wrong answer here too.
#pragma once

#include <cstddef>

#include "stepwise_cpu/qualifiers.h"

__device__ void __pipeline_memcpy_async(void* to, const void* from, std::size_t bytes,
                                        std::size_t zero_fill = 0);
__device__ void __pipeline_commit();
__device__ void __pipeline_wait_prior(std::size_t newest_batches);
