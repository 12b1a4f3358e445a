// Runs an operation through the driver, and keeps all that a user would see.
#pragma once

#include <string>
#include <vector>

#include "stepwise/operation.hpp"
#include "stepwise/workspace.hpp"

namespace stepwise::test {

using Arguments = std::vector<std::string>;

struct Outcome {
  std::string command;
  int status = 0;
  std::string out;
  std::string errors;
  bool too_large = false;  // for the memory of this host or this device
};

// With one timed run.
Outcome run_once(const Operation& operation, Arguments arguments);

}  // namespace stepwise::test
