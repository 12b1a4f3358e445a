// Chooses the host or the device for an algorithm, from its policy or its iterators.
#pragma once

#include "iterators.h"

namespace thrust {
namespace detail {

// clang-format off
template <bool device> struct Policy {};

// An iterator into ordinary memory. Those that count or repeat suit either side.
template <class T, class = void> constexpr bool is_hosts = false;
template <class T> constexpr bool is_hosts<T, std::enable_if_t<
    std::is_reference_v<typename std::iterator_traits<T>::reference> ||
    std::is_void_v<typename std::iterator_traits<T>::reference>>> =
    !std::is_function_v<std::remove_pointer_t<T>>;
template <class T> constexpr bool is_devices = false;
template <class T> constexpr bool is_devices<device_ptr<T>> = true;

template <class T> T unwrap(T argument) { return argument; }
template <class T> T* unwrap(device_ptr<T> pointer) { return pointer.at; }
template <class T> std::remove_cv_t<T> unwrap(device_reference<T> one) { return one; }
// clang-format on

// The memory, or the function, that an argument points to.
template <class T>
const void* target_of(T argument) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<const void*>(argument);
  } else if constexpr (is_hosts<T>) {
    if constexpr (std::is_reference_v<typename T::reference>) return &*argument;
  }
  return nullptr;
}

// A pointer that an algorithm returns is into the last range of that type.
template <class Result, class... Arguments>
constexpr bool was_wrapped() {
  using Wrapped = device_ptr<std::remove_pointer_t<Result>>;
  bool wrapped = false;
  ((wrapped = std::is_same_v<Arguments, Wrapped> ||
              (wrapped && !std::is_same_v<Arguments, Result>)),
   ...);
  return std::is_pointer_v<Result> && wrapped;
}

// Only a copy may cross between the two memories.
template <bool crossing, class Serial, class... Raw>
auto as_task(Call call, Serial serial, Raw... raw) {
  if (on_device()) return serial(raw...);
  using Result = decltype(serial(raw...));
  const auto pointers = {crossing ? nullptr : target_of(raw)...};
  if constexpr (std::is_void_v<Result>) {
    run_task(call, pointers, [&] { serial(raw...); });
  } else {
    std::optional<Result> result;
    run_task(call, pointers, [&] { result.emplace(serial(raw...)); });
    return Result(*result);
  }
}

template <bool crossing, class Serial, class... Arguments>
auto run_on(Policy<true>, Call call, Serial serial, Arguments... arguments) {
  using Result = decltype(serial(unwrap(arguments)...));
  const auto run = [&] {
    return as_task<crossing>(call, serial, unwrap(arguments)...);
  };
  if constexpr (was_wrapped<Result, Arguments...>()) {
    return device_pointer_cast(run());
  } else {
    return run();
  }
}

template <bool crossing, class Serial, class... Arguments>
auto run_on(Policy<false>, Call, Serial serial, Arguments... arguments) {
  return serial(arguments...);
}

template <bool copies, class Serial, bool device, class... Arguments>
auto dispatch(Call call, Serial serial, Policy<device> policy, Arguments... arguments) {
  return run_on<false>(policy, call, serial, arguments...);
}

template <bool copies, class Serial, class... Arguments>
auto dispatch(Call call, Serial serial, Arguments... arguments) {
  constexpr bool host = (is_hosts<Arguments> || ...);
  constexpr bool device = (is_devices<Arguments> || ...);
  static_assert(copies || !host || !device,
                "only thrust::copy takes iterators of both the host and the device");
  return run_on<(host && device)>(Policy<(device || !host)>{}, call, serial,
                                  arguments...);
}

}  // namespace detail

inline constexpr detail::Policy<false> host;
inline constexpr detail::Policy<true> device;

}  // namespace thrust
