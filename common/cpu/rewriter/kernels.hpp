// Rewrites a kernel into a function that queues its body, and a launch into a call.
#pragma once

#include "rewriter/tokens.hpp"

namespace stepwise_cpu {

// `qualifier` is the __global__ of a definition.
void rewrite_kernel(Tokens& tokens, int qualifier);

bool starts_launch(Tokens& tokens, int i);
void rewrite_launch(Tokens& tokens, int open);

}  // namespace stepwise_cpu
