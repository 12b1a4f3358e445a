// A step's launcher, for each type of element and each width of index.
#pragma once

#include <cstdint>
#include <functional>
#include <tuple>

#include "roles.hpp"
#include "stepwise/step.hpp"

namespace indexed_copy {

template <template <class T, class I> class Signature>
struct Launchers {
  // A template cannot be passed to a function, but a generic lambda that calls it can.
  template <class Generic>
  Launchers(Generic launch)
      : table(launch, launch, launch, launch, launch, launch, launch, launch) {}

  template <class... T>
  using Table = std::tuple<std::function<Signature<T, std::int32_t>>...,
                           std::function<Signature<T, std::int64_t>>...>;

  Table<float, double, std::int32_t, std::int64_t> table;
};

}  // namespace indexed_copy
