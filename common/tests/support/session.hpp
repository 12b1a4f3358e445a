// Runs Catch2, and turns what it finds into a status that CTest cannot misread.
#pragma once

#include <string>

namespace stepwise::test {

// 0 if cases ran and passed, 77 if they cannot run here, else 1. Catch2's own status is
// its count of failures, which may be 77, and is 0 when a filter matches nothing.
// Cases chosen by [device] need a device, and those chosen by [large] or [huge] a real
// GPU.
int run_cases(int argc, char** argv, bool need_device);

// Notes that a case could not run here. The program then ends as a skip, not as a pass.
void note_skip(const std::string& reason);

}  // namespace stepwise::test
