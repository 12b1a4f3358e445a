// Takes the backend's own names out of a compiler's message.
#pragma once

#include <string>

namespace stepwise_cpu {

// The message as it would read if the compiler had seen the CUDA that the user wrote.
std::string in_users_words(std::string message);

}  // namespace stepwise_cpu
