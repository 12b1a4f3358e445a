// Asynchronous copies that the members of a group share out among themselves.
#pragma once
#pragma GCC system_header

#include "cooperative_groups.h"
#include "cuda_pipeline.h"
#include "stepwise_cpu/async_copy.h"

namespace cooperative_groups {

template <class Group>
__device__ void memcpy_async(const Group& group, void* to, const void* from,
                             stepwise_cpu::CopySize size) {
  stepwise_cpu::start_copy(to, from, size, group.thread_rank(), group.size(), nullptr);
  __pipeline_commit();
}

// This form counts elements, and copies as many as both sides have.
template <class Group, class T>
__device__ void memcpy_async(const Group& group, T* to, std::size_t room, const T* from,
                             std::size_t count) {
  memcpy_async(group, to, from, min(room, count) * sizeof(T));
}

template <unsigned newest_copies, class Group>
__device__ void wait_prior(const Group& group) {
  __pipeline_wait_prior(newest_copies);
  group.sync();
}

template <class Group>
__device__ void wait(const Group& group) {
  wait_prior<0>(group);
}

}  // namespace cooperative_groups
