// Reads the running program's debugging information.
#pragma once

#include <map>
#include <vector>

#include "reports/quoting.hpp"
#include "runtime/arena.hpp"

namespace stepwise_cpu {

// An address has several lines where functions were inlined, the innermost first.
using LinesByAddress = std::map<Address, std::vector<SourceLine>>;

// Adds the lines of these return addresses, but none in the standard library or in the
// backend.
void ask_addr2line(const std::vector<Address>& addresses, LinesByAddress& known);

}  // namespace stepwise_cpu
