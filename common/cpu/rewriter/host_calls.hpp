// Tells the runtime what only the compiler knows about a call of it: the name of the
// pointer that an allocation sets, and the size of a host's array that is copied.
#pragma once

#include "rewriter/tokens.hpp"

namespace stepwise_cpu {

void annotate_call(Tokens& tokens, int function);

}  // namespace stepwise_cpu
