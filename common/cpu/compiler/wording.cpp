#include "compiler/wording.hpp"

#include <regex>
#include <utility>
#include <vector>

#include "rewriter/pattern.hpp"

namespace stepwise_cpu {

std::string in_users_words(std::string message) {
  // In this order: a later rule sees what the earlier ones have left.
  static const std::vector<std::pair<Pattern, const char*>> rules{
      {Pattern("\u2018|\u2019|`"), "'"},
      {Pattern(R"( [{(]aka '[^']*'[})]| \[-fpermissive\])"), ""},
      {Pattern(R"(; did you mean '(::)?(stepwise_|STEPWISE_)[^']*'\?)"), ""},
      {Pattern(".*stepwise_cpu::Configuration.*"),
       "<<< >>> takes the blocks and the threads of a block, and then perhaps bytes of "
       "shared memory and a stream"},
      {Pattern(".*(stepwise::AnyLauncher|lab::AnyLaunch).*"),
       "launch must be one function that returns void, and no template"},
      {Pattern("undefined reference to 'main'"), "the program has no 'main'"},
      {Pattern("undefined reference to ('.*')"),
       "$1 is declared and used, but never defined with these parameters"},
      {Pattern("(multiple definition of '.*');.*"), "$1"},
      {Pattern("(stepwise_cpu::)?NarrowFloat<10>"), "__half"},
      {Pattern("(stepwise_cpu::)?NarrowFloat<7>"), "__nv_bfloat16"},
      {Pattern(R"((stepwise_cpu::)?NarrowPair<(\w+) ?>)"), "$022"},
      {Pattern(R"((::)?stepwise_cpu::|stepwise::(?=(Index|Workspace)\b))"), ""},
      {Pattern(R"(stepwise_(type_\d+|shared|initial)_)"), ""},
      {Pattern(R"(::<lambda\(\)>( mutable)?)"), ""},
  };
  for (const auto& [pattern, replacement] : rules)
    message = std::regex_replace(message, pattern, replacement);
  return message;
}

}  // namespace stepwise_cpu
