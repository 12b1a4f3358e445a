// A regular expression.
#pragma once

#include <regex>

namespace stepwise_cpu {

// std::regex's constructor adds seconds to the compilation of each file that calls it.
// This one is compiled once.
struct Pattern : std::regex {
  explicit Pattern(const char* text);
};

}  // namespace stepwise_cpu
