// Turns a call that would queue work into the work of a graph's node.
#pragma once

#include "runtime/streams.hpp"

namespace stepwise_cpu {

using Queuing = std::function<cudaError_t(cudaStream_t)>;

cudaError_t work_of(const Queuing& queue, Address caller, Work& work);
Queuing launching(const cudaKernelNodeParams* kernel);

}  // namespace stepwise_cpu
