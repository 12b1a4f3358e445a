// The flags that every example takes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "stepwise/files.hpp"
#include "stepwise/flags.hpp"
#include "stepwise/index.hpp"
#include "stepwise/randomize.hpp"

namespace stepwise {

using Size = std::vector<Index>;

// Where operands lie in device memory.
struct Placement {
  std::vector<Index> offsets{0};  // elements past an aligned address, one per operand
  bool guards = true;
};

struct Options {
  std::string program;  // without its folder
  Size size;            // empty unless given
  std::uint64_t seed = default_seed;
  std::vector<std::string> inputs;
  std::vector<Header> headers;  // one for all files, or one for each
  std::string expected;
  std::string output;
  int repeat = 0;  // 0 leaves the number to the driver
  Placement placement;
  Flags flags;  // the operation's own
  bool print = false;
  bool json = false;
  bool help = false;
};

// `arguments` starts with the program's name. Throws InputError.
Options parse_options(std::vector<std::string> arguments,
                      const std::vector<Flag>& own_flags = {});

// The lines of --help that are the same for every example.
std::string common_flags_help();

// "35x79x19" and back.
Size parse_size(const std::string& text);
std::string size_text(const Size& size);

// For whole programs, which take only a size: N, or --size N. Exits after --help.
Index size_argument(int argc, char** argv, Index default_size);

// The same for those that take a file's name, which is empty if none was given,
std::string file_argument(int argc, char** argv);

// and for those that take nothing.
void no_arguments(int argc, char** argv);

}  // namespace stepwise
