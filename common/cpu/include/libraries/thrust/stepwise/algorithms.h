// The algorithms under their public names. Each may take a policy first.
#pragma once

#include <string_view>

#include "dispatch.h"
#include "serial.h"

namespace thrust {

#define STEPWISE_ALGORITHM(name)                                                  \
  template <class... Arguments>                                                   \
  auto name(Arguments... arguments) {                                             \
    const auto serial = [](auto... raw) { return detail::serial::name(raw...); }; \
    return detail::dispatch < std::string_view(#name) ==                          \
           "copy" > (STEPWISE_THRUST_CALL(#name), serial, arguments...);          \
  }
STEPWISE_ALGORITHM(copy)
STEPWISE_ALGORITHM(copy_if)
STEPWISE_ALGORITHM(count)
STEPWISE_ALGORITHM(count_if)
STEPWISE_ALGORITHM(exclusive_scan)
STEPWISE_ALGORITHM(fill)
STEPWISE_ALGORITHM(for_each)
STEPWISE_ALGORITHM(generate)
STEPWISE_ALGORITHM(inclusive_scan)
STEPWISE_ALGORITHM(inner_product)
STEPWISE_ALGORITHM(is_sorted)
STEPWISE_ALGORITHM(max_element)
STEPWISE_ALGORITHM(min_element)
STEPWISE_ALGORITHM(reduce)
STEPWISE_ALGORITHM(remove)
STEPWISE_ALGORITHM(remove_if)
STEPWISE_ALGORITHM(reverse)
STEPWISE_ALGORITHM(sequence)
STEPWISE_ALGORITHM(sort)
STEPWISE_ALGORITHM(sort_by_key)
STEPWISE_ALGORITHM(stable_sort)
STEPWISE_ALGORITHM(transform)
STEPWISE_ALGORITHM(transform_reduce)
STEPWISE_ALGORITHM(unique)
#undef STEPWISE_ALGORITHM

}  // namespace thrust
