#include "compiler/clang_alignment.hpp"

#include <regex>
#include <sstream>

#include "rewriter/pattern.hpp"

namespace stepwise_cpu {

// Such as: call void @llvm.memcpy.p0.p0.i64(ptr align 16 %3, ...), !dbg !9
std::string with_alignment_tests(const std::string& llvm_text) {
  const Pattern operand(R"(ptr align (\d+) (%[\w.]+))");
  std::string result;
  std::istringstream lines(llvm_text);
  for (std::string line; std::getline(lines, line);) {
    if (line.rfind("  call void @llvm.memcpy.", 0) == 0) {
      const std::string source_line = line.substr(line.rfind(')') + 1);
      for (std::sregex_iterator found(line.begin(), line.end(), operand), end;
           found != end; ++found) {
        result += found->format("  call void @stepwise_test_alignment(ptr $2, i64 $1)");
        result += source_line + '\n';
      }
    }
    result += line + '\n';
  }
  return result + "declare void @stepwise_test_alignment(ptr, i64)\n";
}

}  // namespace stepwise_cpu
