// All that is known about one .cu file, and the errors found in it.
#pragma once

#include <set>

#include "compiler/call_graph.hpp"
#include "compiler/command_line.hpp"

namespace stepwise_cpu {

// Whether this is one of the headers that stand in for CUDA's.
bool is_backends_file(std::string_view file);

class Translation {
 public:
  Translation(Tokens& tokens, const Outline& outline, const CommandLine& line);

  Tokens& tokens;
  const Outline& outline;
  const CommandLine& line;

  bool is_backends(int token) const;
  bool is_users(int token) const;

  void refuse(int token, const std::string& why);

  // Throws RewriteError, with all the errors in the order of their lines.
  void throw_errors() const;

 private:
  std::set<std::string_view> users_files_;
  std::set<std::string> said_;
  std::multimap<int, std::string> errors_;
};

// Refuses each use of one side's function or variable by the other side.
void check_sides(Translation& file, const CallGraph& graph);

// Refuses what leaves no trace in the call graph.
void check_words(Translation& file);

// The variable, in device memory, calls this function for its first value.
void refuse_first_value(Translation& file, int variable, const std::string& function);

// `warnings` are the compiler's, on the spread source.
void check_array_lengths(Translation& file, const SpreadSource& source,
                         const std::string& warnings);

// Refuses too much constant or static shared memory. Returns a declaration that tells
// the runtime of each kernel's address and shared memory, and of the card.
std::string kernel_table(Translation& file, const CallGraph& graph);

// Empty unless this function is a kernel, and then the symbol of its description.
std::string kernel_of(const Function& function);

}  // namespace stepwise_cpu
