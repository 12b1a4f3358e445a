// Names device memory as the program does.
#pragma once

#include "reports/findings.hpp"

namespace stepwise_cpu {

// "tile", or "allocation 3" if the source gives it no name that we can find.
std::string name_of(const Allocation& allocation);

Spot spot_of(Address address);

// "byte 12 of shared array tile (1024 bytes)"
std::string place_of(Address address);

// Adds the spot, and the user's lines that allocated the memory there, and freed it.
Finding with_origin(Finding finding, Address address);

}  // namespace stepwise_cpu
