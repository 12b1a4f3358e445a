#include "rewriter/pattern.hpp"

namespace stepwise_cpu {

Pattern::Pattern(const char* text) : std::regex(text) {}

}  // namespace stepwise_cpu
