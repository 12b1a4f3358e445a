#include "compiler/preprocessor.hpp"

#include <algorithm>
#include <filesystem>
#include <regex>
#include <sstream>

#include "compiler/compiler.hpp"
#include "compiler/flags.hpp"
#include "compiler/places.hpp"
#include "compiler/translation.hpp"
#include "rewriter/passes.hpp"
#include "rewriter/pattern.hpp"

namespace stepwise_cpu {

namespace fs = std::filesystem;

// Ours come first, in case the user's flags name a real toolkit's headers. Our
// Thrust comes after the user's folders, so that they can supply another.
Words Preprocessor::include_flags() const {
  return Words{"-I", places().headers, "-I", places().generated_headers} +
         line.preprocessor + Words{"-I", places().utility_headers} +
         Words{"-isystem", places().headers + "/libraries", "-isystem",
               places().generated_headers + "/libraries"} +
         Words{"-idirafter", scratch + "/absent"} +
         Words{"-DSTEPWISE_ARCH=" + std::to_string(line.architecture)};
}

void Preprocessor::stand_in_for_headers(const Words& flags) const {
  const std::string list = scratch + "/headers";
  Words listing;
  for (const std::string& flag : flags) {
    if (flag != "-MD" && flag != "-MMD") listing.push_back(flag);
  }
  try_compiler(listing + Words{"-M", "-MG", "-MF", list}, list + ".log");
  const Pattern toolkits(
      R"(((thrust|cub|cuda|nvtx3|cooperative_groups)(/\w[\w.]*)+|)"
      R"((cuda_|cublas|cusolver|cusparse|cufft|curand|cudnn|npp|nccl|nv)\w*\.h))");
  std::istringstream names(read_text(list));
  for (std::string name; names >> name;) {
    if (!std::regex_match(name, toolkits) || fs::exists(name)) continue;
    const fs::path path = fs::path(scratch) / "absent" / name;
    fs::create_directories(path.parent_path());
    write_text(path, "namespace thrust {} namespace cub {} namespace cuda {}\n");
    line.unsupported.push_back("<" + name + ">");
  }
}

Words Preprocessor::flags_for(const std::string& input, const Words& macros) const {
  return common_flags(line) + macros +
         Words{code_flags(line)[0], "-D__CUDACC__", "-U_FORTIFY_SOURCE", "-include",
               "cuda_runtime.h"} +
         include_flags() + Words{"-x", "c++", input};
}

std::string Preprocessor::preprocessed(const std::string& input,
                                       const Words& macros) const {
  const std::string text = scratch + "/source.ii";
  const Words flags = flags_for(input, macros);
  const std::string messages = text + ".log";
  if (!try_compiler(flags + Words{"-E", "-o", text}, messages)) {
    stand_in_for_headers(flags);
    run_compiler(flags + Words{"-E", "-o", text}, messages);
  } else if (macros.empty()) {  // the second pass would only repeat them
    tell(read_text(messages), false);
  }
  return read_text(text);
}

// Most files never ask which side they are on, and need one pass. In the others this
// pass fails, because cuda_runtime.h poisons the name.
std::string Preprocessor::for_both_sides(const std::string& input) const {
  const std::string text = scratch + "/source.ii", messages = text + ".log";
  const Words flags = flags_for(input, {"-DSTEPWISE_ONE_PASS"});
  const auto asks = [](const std::string& flag) {
    return flag.find("__CUDA_ARCH__") != std::string::npos;
  };
  if (std::none_of(flags.begin(), flags.end(), asks) &&
      try_compiler(flags + Words{"-E", "-o", text}, messages) &&
      read_text(messages).empty())
    return read_text(text);
  const std::string for_host = preprocessed(input, {});
  return join_passes(for_host,
                     preprocessed(input, {"-D__CUDA_ARCH__=" +
                                          std::to_string(10 * line.architecture)}));
}

bool Preprocessor::may_break_headers(const std::string& input,
                                     const std::string& text) const {
  std::string own = read_text(input);
  for (const std::string& flag : line.preprocessor + line.compiler) own += '\n' + flag;
  // The preprocessor enters a header that is not the system's with: # 1 "name" 1
  for (std::size_t end = 0;
       (end = text.find("\" 1\n", end + 1)) != std::string::npos;) {
    const std::size_t start = text.rfind('"', end - 1) + 1;
    const std::string header = text.substr(start, end - start);
    if (header[0] == '<' || is_backends_file(header)) continue;
    if (header.find('\\') != std::string::npos) return true;  // escaped
    own += '\n' + read_text(header);
  }
  static const Pattern macro(R"(\s*(#\s*define\s+|-D)\w*[a-z])");
  std::istringstream lines(own);
  for (std::string one; std::getline(lines, one);) {
    if (std::regex_search(one.substr(0, 200), macro,
                          std::regex_constants::match_continuous))
      return true;
  }
  return false;
}

}  // namespace stepwise_cpu
