// Turns a crash in a kernel into CUDA's sticky error, and names the mistake behind it,
// or behind a crash of the host on device memory.
#pragma once

namespace stepwise_cpu {

void catch_faults();

// Once on each host thread that runs kernels.
void catch_faults_in_kernels();

}  // namespace stepwise_cpu
