// The flags that every step takes.
#pragma once

#include <cstdint>

#include "stepwise/operation.hpp"

namespace stepwise {

// Where operands lie in memory.
struct Placement {
  std::vector<Index> offsets{0};  // elements past an aligned address, one per operand
  bool guards = true;
};

struct Options {
  std::string program;  // without its folder
  Case spec;            // the size, if one was given, and the operation's own flags
  std::uint64_t seed = default_seed;
  std::vector<std::string> inputs, expected, outputs;
  std::vector<Header> headers;  // one for all files, or one for each
  int repeat = 0;               // 0 leaves the number to the driver
  Placement placement;
  bool print = false, json = false, help = false;
};

// `arguments` starts with the program's name. Throws InputError.
Options parse_options(std::vector<std::string> arguments,
                      const std::vector<Flag>& own_flags = {});

std::string size_forms(const Operation& operation);
std::string help_text(const std::string& program, const Operation& operation,
                      const Size& usual);

}  // namespace stepwise
