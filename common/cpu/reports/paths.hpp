// Whose a source file is. Messages point to the user's files, and to no others.
#pragma once

#include <string>

namespace stepwise_cpu {

inline bool lies_in(const std::string& path, const std::string& folder) {
  return ("/" + path).find("/" + folder + "/") != std::string::npos;
}

// The standard library, the backend, and its stand-ins for CUDA's headers.
inline bool is_platforms(const std::string& path) {
  return path.rfind("/usr/include/", 0) == 0 || lies_in(path, "include/c++") ||
         lies_in(path, "lib/gcc") || lies_in(path, "lib/clang") ||
         lies_in(path, "lib/stepwise/include") ||
         (lies_in(path, "common/cpu") && !lies_in(path, "common/cpu/tests"));
}

// The book's shared utilities, and the labs' harness.
inline bool is_utilities(const std::string& path) {
  return lies_in(path, "common/stepwise") || lies_in(path, "common/lab") ||
         lies_in(path, "include/stepwise");
}

}  // namespace stepwise_cpu
