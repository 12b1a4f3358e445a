// From addresses in the program to lines of the user's source.
#pragma once

#include <string>
#include <vector>

#include "hooks/calls.hpp"
#include "reports/quoting.hpp"

namespace stepwise_cpu {

// Looking up many sites at once is much faster than one by one.
void look_up(const std::vector<Site>& sites);

// The site's line, then those of the calls that led to it. Lines in the standard
// library and in the backend's own headers are left out.
std::vector<SourceLine> lines_of(Site site);

}  // namespace stepwise_cpu
