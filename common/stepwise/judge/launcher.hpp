// A launcher of any signature, with its types as text to match against a question.
#pragma once

#include <cxxabi.h>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <typeinfo>
#include <utility>
#include <vector>

#include "stepwise/index.hpp"

namespace stepwise {

class Workspace;

template <class T>
std::string parameter_name() {
  if constexpr (std::is_pointer_v<T>) {
    using Element = std::remove_pointer_t<T>;
    return (std::is_const_v<Element> ? "const " : "") +
           parameter_name<std::remove_const_t<Element>>() + "*";
  } else if constexpr (std::is_reference_v<T>) {
    return parameter_name<std::remove_reference_t<T>>() + "&";
  } else if constexpr (std::is_same_v<T, Workspace>) {
    return "Workspace";
  } else if constexpr (std::is_same_v<T, Index>) {
    return "Index";
  } else {
    const std::unique_ptr<char, void (*)(void*)> name(
        abi::__cxa_demangle(typeid(T).name(), nullptr, nullptr, nullptr), std::free);
    // The examiner runs on the CPU backend, and must agree with an answer on a GPU.
    const std::string text = name.get();
    return text == "stepwise_cpu::NarrowFloat<10>" ? "__half" : text;
  }
}

// An array is passed as its address, and anything else as what lies at its address.
using Addresses = std::vector<void*>;

template <class T>
T argument_at(void* address) {
  if constexpr (std::is_pointer_v<T>) {
    return static_cast<T>(address);
  } else {
    return *static_cast<std::remove_reference_t<T>*>(address);
  }
}

template <class Result, class... Parameters, std::size_t... i>
Result call_with(const std::function<Result(Parameters...)>& function,
                 const Addresses& addresses, std::index_sequence<i...>) {
  return function(argument_at<Parameters>(addresses[i])...);
}

struct AnyLauncher {
  template <class... Parameters>
  AnyLauncher(void (*function)(Parameters...)) : AnyLauncher(std::function(function)) {}

  template <class... Parameters>
  AnyLauncher(const std::function<void(Parameters...)>& function)
      : parameters{parameter_name<Parameters>()...},
        call([function](const Addresses& addresses) {
          call_with(function, addresses, std::index_sequence_for<Parameters...>());
        }) {}

  std::vector<std::string> parameters;  // the last is the Workspace
  std::function<void(const Addresses&)> call;
};

}  // namespace stepwise
