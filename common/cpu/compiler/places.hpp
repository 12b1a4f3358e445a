// Where stepwise-cc finds its parts: beside it once it is installed, else in the build.
#pragma once

#include <string>

namespace stepwise_cpu {

struct Places {
  std::string compiler, headers, generated_headers, libraries, boost_context;
  std::string utility_headers, utilities;  // the book's own, and their library
};

const Places& places();

}  // namespace stepwise_cpu
