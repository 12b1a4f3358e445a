// stepwise-cc: preprocesses a .cu file, rewrites it, compiles it as C++ and links it.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "compiler/clang_alignment.hpp"
#include "compiler/command_line.hpp"
#include "compiler/places.hpp"
#include "compiler/source_checks.hpp"
#include "rewriter/rewriter.hpp"
#include "rewriter/tokens.hpp"
#include "toolchain.hpp"

using namespace stepwise_cpu;
namespace fs = std::filesystem;

namespace {

#ifdef __x86_64__
constexpr bool division_traps = true;
#else
constexpr bool division_traps = false;
#endif

// The compiler has said why.
struct CompilerFailed : std::exception {};

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// No shell comes between, so file names stay as they are.
void run_compiler(const Words& arguments) {
  Words words = Words{places().compiler} + arguments;
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  pid_t child = 0;
  if (posix_spawnp(&child, argv[0], nullptr, nullptr, argv.data(), environ) != 0) {
    throw UsageError("cannot run the compiler " + words[0]);
  }
  int status = 0;
  if (waitpid(child, &status, 0) < 0 || status != 0) throw CompilerFailed();
}

void write_text(const std::string& path, const std::string& text) {
  if (!(std::ofstream(path, std::ios::binary) << text << std::flush)) {
    throw UsageError("cannot write " + path);
  }
}

class Compilation {
 public:
  explicit Compilation(CommandLine line)
      : line_(std::move(line)),
        scratch_(fs::temp_directory_path() / "stepwise-cc-XXXXXX") {
    if (mkdtemp(scratch_.data()) == nullptr)
      throw UsageError("cannot make " + scratch_);
  }
  Compilation(const Compilation&) = delete;
  Compilation& operator=(const Compilation&) = delete;
  ~Compilation() {
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
  }

  void run() {
    validate();
    Words objects;
    for (const fs::path input : line_.inputs) {
      std::string object = scratch_ + "/" + std::to_string(objects.size()) + ".o";
      if (line_.compile_only) {
        object = line_.output.empty() ? input.stem().string() + ".o" : line_.output;
      }
      if (input.extension() == ".o" || input.extension() == ".a") {
        objects.push_back(input);
      } else if (input.extension() == ".cu" || line_.all_cuda) {
        compile_cuda(input, object);
        objects.insert(objects.begin(),
                       object);  // so its instrumented inline functions win
      } else {
        const Words language =
            input.extension() == ".c" ? Words{"-x", "c"} : common_flags();
        run_compiler(language + include_flags() +
                     Words{"-g", line_.optimisation, "-c", input, "-o", object});
        objects.push_back(object);
      }
    }
    if (!line_.compile_only) link(objects);
  }

 private:
  void validate() const {
    if (line_.inputs.empty())
      throw UsageError("no input file; --help says how to use it");
    if (line_.compile_only && !line_.output.empty() && line_.inputs.size() > 1) {
      throw UsageError("-c with -o takes one input file");
    }
    for (const std::string& input : line_.inputs) {
      std::error_code error;
      if (!fs::is_regular_file(input, error))
        throw UsageError(input + ": no such file");
      if (fs::equivalent(input, line_.output, error)) {
        throw UsageError("-o would overwrite the input " + input);
      }
    }
    if (fs::path(line_.output).extension() == ".cu") {
      throw UsageError("-o " + line_.output + " names a source file, not a program");
    }
  }

  // Left to itself on Arm, GCC makes char unsigned and fuses x * y + z.
  Words common_flags() const {
    return Words{"-std=" + line_.standard, "-pthread", "-fsigned-char",
                 "-ffp-contract=off"} +
           line_.compiler;
  }

  // Only x86 traps a division by zero; elsewhere the compiler must add a test, which
  // calls scheduler/signals.cpp. The profiler would count that test as a branch.
  Words division_flags() const {
    if (division_traps || line_.backend == "profile") return {};
    return {"-fsanitize=integer-divide-by-zero"};
  }

  // Ours come first, in case the user's flags name a real toolkit's headers.
  Words include_flags() const {
    return Words{"-I", places().headers, "-I", places().generated_headers} +
           line_.preprocessor + Words{"-I", places().utility_headers};
  }

  // Only without optimisation is each access in the source one access in the program.
  Words code_flags() const {
    if (line_.backend == "cpu") return {line_.optimisation};
    std::istringstream text(line_.backend == "check" ? toolchain::check_flags
                                                     : toolchain::profile_flags);
    Words flags{"-O0"};
    for (std::string flag; text >> flag;) flags.push_back(flag);
    if (flags.size() == 1) {
      throw UsageError("--" + line_.backend +
                       " needs GCC 11 or Clang 16, or later, and " + places().compiler +
                       " is not");
    }
    return flags;
  }

  void compile_cuda(const std::string& input, const std::string& object) const {
    const std::string text = scratch_ + "/source.ii";
    run_compiler(common_flags() +
                 Words{code_flags()[0], "-E", "-D__CUDACC__", "-U_FORTIFY_SOURCE",
                       "-D__CUDA_ARCH__=" + std::to_string(10 * line_.architecture),
                       "-include", "cuda_runtime.h"} +
                 include_flags() + Words{"-x", "c++", input, "-o", text});
    const std::string preprocessed = read_text(text);
    refuse_host_device_split(preprocessed);
    Loops loops = line_.backend == "check" ? Loops::all : Loops::if_volatile;
    if (line_.backend == "profile") loops = Loops::none;
    write_text(text, rewrite(preprocessed, loops));

    const Words flags =
        common_flags() + code_flags() + division_flags() +
        Words{"-gdwarf-4", "-fno-strict-aliasing", "-fstack-clash-protection",
              "-Wno-unknown-pragmas", "-Wno-pass-failed"};
    if (line_.backend == "check" && toolchain::is_clang) {
      const std::string code = scratch_ + "/source.ll";
      run_compiler(flags + Words{"-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes",
                                 text, "-o", code});
      write_text(code, with_alignment_tests(read_text(code)));
      run_compiler(flags + Words{"-w", "-c", code, "-o", object});
    } else {
      run_compiler(flags + Words{"-c", text, "-o", object});
    }
  }

  void link(const Words& objects) const {
    const std::string runtime =
        places().libraries + "/libstepwise_" + line_.backend + ".a";
    const std::string boost_folder = fs::path(places().boost_context).parent_path();
    run_compiler(common_flags() + objects + line_.linker +
                 Words{places().utilities, runtime, places().boost_context, "-Xlinker",
                       "-rpath", "-Xlinker", boost_folder, "-o",
                       line_.output.empty() ? "a.out" : line_.output});
  }

  CommandLine line_;
  std::string scratch_;
};

}  // namespace

int main(int argc, char** argv) try {
  CommandLine line = read_command_line({argv + 1, argv + argc});
  if (line.help) {
    std::cout << usage;
  } else {
    Compilation(std::move(line)).run();
  }
  return 0;
} catch (const CompilerFailed&) {
  return 1;
} catch (const RewriteError& error) {
  std::cerr << error.what() << '\n';
  return 1;
} catch (const std::exception& error) {
  std::cerr << "stepwise-cc: error: " << error.what() << '\n';
  return 2;
}
