// CUDA's atomics know 64-bit integers only as unsigned long long. These know ours too.
#pragma once

#include <cstring>
#include <type_traits>

// [atomics]
// An unsigned integer of T's size. Its sums have the same bits as signed ones.
template <class T>
using Word = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;

template <class T>
__device__ void atomic_add(T* place, T value) {
  using Number = std::conditional_t<std::is_integral_v<T>, Word<T>, T>;
  atomicAdd(reinterpret_cast<Number*>(place), static_cast<Number>(value));
}

template <class T>
__device__ void atomic_store(T* place, T value) {
  Word<T> bits;
  memcpy(&bits, &value, sizeof bits);
  atomicExch(reinterpret_cast<Word<T>*>(place), bits);
}
// [/atomics]
