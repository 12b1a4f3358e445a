// Prints the profiler's counts: a table for people, and plain data for scripts.
#pragma once

#include <cstdio>
#include <string>

#include "counters/counts.hpp"
#include "model/prediction.hpp"

namespace stepwise_cpu {

// By source line, on standard error.
void print_profile(const std::string& kernel, std::uint64_t launches,
                   std::uint64_t blocks, const Profile& profile);

// For the grader, whose sandbox lets no file be opened: the kernel's totals, as a line
// of JSON on a descriptor.
void send_totals(int descriptor, std::uint64_t launches, std::uint64_t blocks,
                 const Profile& profile);

// The file that STEPWISE_PROFILE_CSV names, if it is set: a row for each launch.
class ProfileCsv {
 public:
  ProfileCsv();
  void add(const std::string& kernel, const Profile& profile,
           const Prediction& prediction);

 private:
  void write(const std::string& line);

  const char* path_;
  std::FILE* file_ = nullptr;
};

}  // namespace stepwise_cpu
