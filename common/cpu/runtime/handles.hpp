// Knows which handles are live, so that a stale one is an error and not a crash.
#pragma once

#include <set>

#include "runtime/errors.hpp"
#include "runtime/tasks.hpp"

namespace stepwise_cpu {

template <class T>
class Handles {
 public:
  static std::set<T*>& live() {
    static auto* const all = new std::set<T*>;
    return *all;
  }

  static bool has(const T* handle) {
    const Lock lock = lock_device();
    return live().count(const_cast<T*>(handle)) > 0;
  }

  template <class... Arguments>
  static T* adopt(Arguments&&... arguments) {
    const Lock lock = lock_device();
    return *live().insert(new T{std::forward<Arguments>(arguments)...}).first;
  }

  static void discard(T* handle) {
    const Lock lock = lock_device();
    if (live().erase(handle) > 0) delete handle;
  }

  // The same three, answering as the runtime API does.
  static cudaError_t validate(T* handle, Address caller) {
    if (has(handle)) return cudaSuccess;
    return misuse(
        cudaErrorInvalidResourceHandle, caller,
        std::string("this ") + T::noun + " was never created, or has been destroyed");
  }

  template <class... Arguments>
  static cudaError_t create(T** handle, Arguments&&... arguments) {
    if (handle == nullptr) return fail(cudaErrorInvalidValue);
    *handle = adopt(std::forward<Arguments>(arguments)...);
    return status();
  }

  static cudaError_t destroy(T* handle, Address caller) {
    STEPWISE_TRY(validate(handle, caller));
    discard(handle);
    return status();
  }
};

}  // namespace stepwise_cpu
