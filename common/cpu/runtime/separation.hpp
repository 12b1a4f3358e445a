// Keeps device memory from the host. Work runs only while the host waits, so the two
// take turns: during the host's, the pages of device memory fault.
#pragma once

#include "runtime/arena.hpp"

namespace stepwise_cpu::separation {

// As with nvcc, the host's copy of a variable has the initial value only if it is
// const.
void add(Allocation& allocation, bool is_const = false);
void remove(Allocation& allocation);

// Either may be called twice in a row.
void begin_device_turn();
void end_device_turn();

// The host has a copy of its own of each small __device__ or __constant__ variable, at
// the same address. Whether that still agrees with the device's copy here.
bool copies_agree(const Allocation& variable, Address address, std::size_t bytes);

// From cudaHostRegister: memory of the host that kernels may use.
bool is_registered(Address address, std::size_t bytes = 1);
bool register_range(Address address, std::size_t bytes);
bool unregister_range(Address address);

}  // namespace stepwise_cpu::separation
