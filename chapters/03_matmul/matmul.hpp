// The operation of this chapter: C = A * B in single precision, for any M, N and K.
// Sweep: 256 512 1024 2048 4096 4097 8192
// Survey: 17, 300, 700, 1500, 3000x2000x100, 64x64x65536, 256x256x16384
// Survey: 1x4096x4096, 4096x1x4096, 1x1x4000000, 8x8192x2048, 48x4096x4096
// Survey: 4096x24x4096, 100000x64x64, 33x4001x3001, 2x2x4000000, 4000000x4x4
// Predict: 256, 512
#pragma once

#include "stepwise/step.hpp"

// A is m x k, B is k x n and C is m x n. All are row-major. An Index has 64 bits.
struct Shape {
  Index m, n, k;
};

namespace matmul {

// The pointers are device pointers. A launcher must write all of C and read none of it.
using Launcher = void (*)(const float* a, const float* b, float* c, Shape, Workspace&);

int run(int argc, char** argv, Launcher launcher);

}  // namespace matmul
