// The one driver: flags, copies, timing, verification and the report, for any
// operation.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "stepwise/operation.hpp"

namespace stepwise {

// `arguments` starts with the program's name. Returns the exit status, or throws.
int drive(const std::vector<std::string>& arguments, const Operation& operation,
          std::ostream& out, std::ostream& errors);

}  // namespace stepwise
