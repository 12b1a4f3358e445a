// Random numbers in kernels. The code is in stepwise_cpu, whose lines reports leave
// out.
#pragma once
#pragma GCC system_header

#include <curand.h>

#include "stepwise_cpu/random.h"
