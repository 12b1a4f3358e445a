// The part of the CUDA runtime API that the CPU backend provides.
#pragma once

#include "stepwise_cpu/device_api.h"
#include "stepwise_cpu/graph_api.h"
#include "stepwise_cpu/launch_api.h"
#include "stepwise_cpu/memory_api.h"
#include "stepwise_cpu/stream_api.h"

#define CUDART_VERSION 13000
