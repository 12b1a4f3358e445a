// Retells what the host's compiler and linker say, in terms of the user's own source.
#pragma once

#include <string>

namespace stepwise_cpu {

// Each error and warning once, at a line of the user's, which is quoted. If the
// compiler failed and no error can be recognised, its output comes back as it is.
std::string retold(const std::string& output, bool failed);

}  // namespace stepwise_cpu
