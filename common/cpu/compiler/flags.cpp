#include "compiler/flags.hpp"

#include <sstream>

#include "compiler/compiler.hpp"
#include "compiler/places.hpp"
#include "toolchain.hpp"

namespace stepwise_cpu {

#ifdef __x86_64__
constexpr bool division_traps = true;
#else
constexpr bool division_traps = false;
#endif

// Left to itself on Arm, GCC makes char unsigned and fuses x * y + z.
Words common_flags(const CommandLine& line) {
  return Words{"-std=" + line.standard, "-pthread", "-fsigned-char",
               "-ffp-contract=off"} +
         line.compiler;
}

// Only without optimisation is each access in the source one access in the program.
Words code_flags(const CommandLine& line) {
  if (line.backend == "cpu") return {line.optimisation};
  std::istringstream text(line.backend == "check"  ? toolchain::check_flags
                          : line.backend == "view" ? toolchain::view_flags
                                                   : toolchain::profile_flags);
  Words flags{"-O0"};
  for (std::string flag; text >> flag;) flags.push_back(flag);
  if (flags.size() == 1) {
    throw UsageError("--" + line.backend + " needs GCC 11 or Clang 16, or later, and " +
                     places().compiler + " is not");
  }
  // Ubuntu's compilers guard the stack unasked, which would count as a kernel's work.
  if (line.backend != "check") flags.emplace_back("-fno-stack-protector");
  return flags;
}

// Reports need only the lines, and describing the variables takes time.
Words debug_flags(const CommandLine& line) {
  const bool all = line.for_debugger || line.optimisation == "-O0";
  return {"-gdwarf-4", all ? "-g2" : "-g1"};
}

// Only x86 traps a division by zero; elsewhere the compiler must add a test, which
// calls scheduler/signals.cpp. The profiler would count that test as a branch.
Words division_flags(const CommandLine& line) {
  if (division_traps || line.backend == "profile") return {};
  return {"-fsanitize=integer-divide-by-zero"};
}

}  // namespace stepwise_cpu
