// Rewrites the statements of a device function. Each takes the position of any token.
#pragma once

#include "rewriter/tokens.hpp"

namespace stepwise_cpu {

// Sends calls of the C library to the backend, and refuses what that lacks.
void rewrite_device_code(Tokens& tokens, int i, int function_end);

// If a loop begins here, makes each trip call loop_trip.
void mark_loop(Tokens& tokens, int i);

[[noreturn]] void unsupported(Tokens& tokens, int i, const std::string& what);

}  // namespace stepwise_cpu
