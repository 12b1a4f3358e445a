#include "runtime/printing.hpp"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>

#include "runtime/errors.hpp"
#include "stepwise_cpu/kernel.h"

namespace stepwise_cpu {
namespace {

// A GPU would lose the oldest text. We would rather show it early.
constexpr std::size_t most_held = std::size_t{8} << 20;

struct Held {
  std::recursive_mutex mutex;
  std::string text;
  Address first_printer = 0;
};

Held& held() {
  static auto* const instance = new Held;
  return *instance;
}

}  // namespace

void flush_device_output() {
  const std::lock_guard lock(held().mutex);
  if (held().first_printer == 0) return;
  std::fwrite(held().text.data(), 1, held().text.size(), stdout);
  std::fflush(stdout);
  held().text.clear();
  held().first_printer = 0;
}

Address unflushed_printf() { return held().first_printer; }

int printf(const char* format, ...) {  // NOLINT(*-variadic-functions)
  char* text = nullptr;
  std::va_list arguments;
  va_start(arguments, format);
  const int length = on_device() ? vasprintf(&text, format, arguments)
                                 : std::vprintf(format, arguments);
  va_end(arguments);
  if (text == nullptr || length < 0) return length;
  const std::lock_guard lock(held().mutex);
  if (held().first_printer == 0) held().first_printer = CALLER;
  held().text.append(text, length);
  std::free(text);
  if (held().text.size() > most_held) flush_device_output();
  return length;
}

}  // namespace stepwise_cpu
