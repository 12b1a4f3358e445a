#!/usr/bin/env bash
# Compiles and links the examples, and compiles the labs' solutions, with this machine's nvcc.
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/../common/tools/make/backend.sh"

# Nothing here is run, so the host's code goes unoptimised; nvcc optimises kernels anyway.
# A later make bench must not inherit that.
trap 'cmake --preset gpu -DCMAKE_BUILD_TYPE=Release >/dev/null' EXIT
cmake --preset gpu -DSTEPWISE_WERROR=ON -DSTEPWISE_TESTS=OFF -DSTEPWISE_ARCH=75 \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_CUDA_FLAGS_NONE=-DNDEBUG -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
make build BACKEND=gpu ARCH=75
build gpu labs
