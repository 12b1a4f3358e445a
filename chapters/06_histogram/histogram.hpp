// The operation of this chapter: how often does each of the 256 bytes occur?
// Sweep: 1048576 16777216 268435456
// Also: 268435456 --bytes repeated
// Survey: 100, 100000, 5000000 --bytes repeated, 50000000 --offset 1
// Predict: 4194304, 16777216
#pragma once

#include "stepwise/step.hpp"

constexpr int bins = 256;
using Byte = unsigned char;
using Count = unsigned long long;  // a large file may hold over 2^32 of one byte

namespace histogram {

// The pointers are device pointers. The launcher must clear the counts itself.
using Launcher = void (*)(const Byte* bytes, Index n, Count* counts, Workspace&);

int run(int argc, char** argv, Launcher launcher);

}  // namespace histogram
