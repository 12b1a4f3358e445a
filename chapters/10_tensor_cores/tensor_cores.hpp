// C = A * B in 16-bit numbers, summed in single precision, for any M, N and K.
// Sweep: 512 1024 2048 4096 4097 8192
// Predict: 512
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "shape.hpp"

using Fp16 = __half;
using Bf16 = __nv_bfloat16;

namespace tensor_cores {

int run(int argc, char** argv, Launcher<Fp16> launcher);
int run(int argc, char** argv, Launcher<Bf16> launcher);

}  // namespace tensor_cores
