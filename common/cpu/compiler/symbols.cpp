#include "compiler/symbols.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace stepwise_cpu {
namespace {

bool has(const std::string& text, const char* part) {
  return text.find(part) != std::string::npos;
}

// Drops the result's type, and everything in brackets.
std::string bare(const std::string& full) {
  const std::size_t end = has(full, "(") && full.rfind("::") < full.rfind(')') + 1
                              ? full.rfind(')') + 1
                              : full.size();
  std::string name;
  int depth = 0;
  for (std::size_t i = 0; i < end; ++i) {
    if (depth == 0 && full.compare(i, 8, "operator") == 0 &&
        (name.empty() || name.back() == ':')) {
      const std::size_t parameters = full.find('(', i + 9);
      if (full.find(")::", parameters + 1) != full.find(')', parameters) ||
          full.find(")::", parameters + 1) == std::string::npos) {
        return name + full.substr(i, parameters - i);
      }
    }
    const char letter = full[i];
    if (has("<({[", std::string{letter}.c_str())) ++depth;
    if (depth == 0) name += letter;
    if (depth == 0 && letter == ' ') name.clear();
    if (has(">)}]", std::string{letter}.c_str())) --depth;
  }
  return name;
}

}  // namespace

Name::Name(const std::string& symbol) : full(symbol) {
  if (symbol.rfind("_Z", 0) == 0) {
    const std::unique_ptr<char, void (*)(void*)> text(
        abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
    if (text) full = text.get();
  }
  // Left in, it would make its functions look like lambdas.
  const std::string unnamed = "(anonymous namespace)::";
  for (std::size_t at = 0; (at = full.find(unnamed, at)) != std::string::npos;)
    full.erase(at, unnamed.size());
  qualified = bare(full);
  if (qualified.rfind("::", 0) == 0) qualified.erase(0, 2);
  const std::size_t colons = qualified.rfind("::", qualified.find("operator"));
  last = colons == std::string::npos ? qualified : qualified.substr(colons + 2);
  if (colons == std::string::npos) return;
  owner = qualified.substr(0, colons);
  owner.erase(0, owner.rfind(':') + 1);
}

bool Name::is_lambda() const { return has(qualified, "::::") || has(qualified, "$_"); }

bool Name::is_special_member() const {
  return last == owner || last == "operator=" || has(last, "~") ||
         (is_lambda() && last != "operator()");
}

}  // namespace stepwise_cpu
