#include "stepwise/options.hpp"

#include <getopt.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "stepwise/errors.hpp"
#include "stepwise/text.hpp"

namespace stepwise {
namespace {

// Flags without a short form, numbered beyond the letters.
enum Code : std::int16_t {
  size = 256,
  seed,
  repeat,
  offset,
  no_guards,
  print,
  json,
  header
};
constexpr int first_own_code = 512;

constexpr std::array<option, 13> common_flags{{
    {"size", required_argument, nullptr, Code::size},
    {"seed", required_argument, nullptr, Code::seed},
    {"input", required_argument, nullptr, 'i'},
    {"header", required_argument, nullptr, Code::header},
    {"expected", required_argument, nullptr, 'e'},
    {"output", required_argument, nullptr, 'o'},
    {"type", required_argument, nullptr, 't'},
    {"repeat", required_argument, nullptr, Code::repeat},
    {"offset", required_argument, nullptr, Code::offset},
    {"no-guards", no_argument, nullptr, Code::no_guards},
    {"print", no_argument, nullptr, Code::print},
    {"json", no_argument, nullptr, Code::json},
    {"help", no_argument, nullptr, 'h'},
}};

std::string file_name(const std::string& flag, const std::string& text) {
  if (text.empty()) throw InputError(flag + " was given an empty file name");
  return text;
}

void apply(int flag, const std::string& value, Options& options) {
  switch (flag) {
    case Code::size:
      options.size = parse_size(value);
      break;
    case Code::seed:
      options.seed = whole_number<std::uint64_t>("--seed", value, 0, UINT64_MAX);
      break;
    case Code::repeat:
      options.repeat = whole_number("--repeat", value, 1, 1000000);
      break;
    case Code::offset:
      options.placement.offsets.clear();
      for (const std::string& piece : split(value, ',')) {
        options.placement.offsets.push_back(whole_number("--offset", piece, 0, 1024));
      }
      break;
    case 'i':
      for (const std::string& piece : split(value, ',')) {
        options.inputs.push_back(file_name("-i", piece));
      }
      break;
    case Code::header:
      for (const std::string& word : split(value, ',')) {
        if (word != "yes" && word != "no") {
          throw InputError("--header takes yes or no, not " + in_quotes(word));
        }
        options.headers.push_back(word == "yes" ? Header::yes : Header::no);
      }
      break;
    case 'e':
      options.expected = file_name("-e", value);
      break;
    case 'o':
      options.output = file_name("-o", value);
      break;
    case Code::no_guards:
      options.placement.guards = false;
      break;
    case Code::print:
      options.print = true;
      break;
    case Code::json:
      options.json = true;
      break;
    case 'h':
      options.help = true;
      break;
    default:  // -t: libwb needs the type of the result, but an operation knows its own
      break;
  }
}

std::vector<option> getopt_table(const std::vector<Flag>& own_flags) {
  std::vector<option> table(common_flags.begin(), common_flags.end());
  int code = first_own_code;
  for (const Flag& flag : own_flags) {
    const int takes = flag.form.empty() ? no_argument : required_argument;
    table.push_back({flag.name.c_str(), takes, nullptr, code++});
  }
  table.push_back({});
  return table;
}

void refuse_drawing_from_files(const Options& options,
                               const std::vector<Flag>& own_flags) {
  if (options.inputs.empty()) return;
  std::string name = options.size.empty() ? "" : "size";
  for (const Flag& flag : own_flags) {
    if (flag.draws && options.flags.has(flag.name)) name = flag.name;
  }
  if (!name.empty()) {
    throw InputError("--" + name + " is for random input, so it cannot go with -i");
  }
}

}  // namespace

Options parse_options(std::vector<std::string> arguments,
                      const std::vector<Flag>& own_flags) {
  const std::vector<option> long_flags = getopt_table(own_flags);
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  const auto argc = static_cast<int>(arguments.size());

  Options options;
  options.program = std::filesystem::path(arguments.at(0)).filename().string();
  optind = 0;  // getopt keeps its place in globals; this starts it afresh
  while (true) {
    const int position = std::max(optind, 1);
    const int flag =
        getopt_long(argc, argv.data(), "+:i:e:o:t:h", long_flags.data(), nullptr);
    if (flag == -1) break;
    if (flag == ':') throw InputError(arguments[position] + " needs a value");
    if (flag == '?') {
      throw InputError("unknown flag " + in_quotes(arguments[position]) +
                       "; --help lists the flags");
    }
    const std::string value = optarg == nullptr ? "" : optarg;
    if (flag >= first_own_code) {
      options.flags.set(own_flags[flag - first_own_code], value);
    } else {
      apply(flag, value, options);
    }
  }
  if (optind < argc) {
    throw InputError("unexpected argument " + in_quotes(arguments[optind]) +
                     "; give a size with --size, or files with -i A,B");
  }
  refuse_drawing_from_files(options, own_flags);
  return options;
}

std::string common_flags_help() {
  return R"(  --header yes|no,...  whether a table's first row is a header, if it cannot say
  --seed S             seed of the random input (default 1)
  -e, --expected FILE  a result to compare with, besides the host's own
  -o, --output FILE    write the result, if it is right
  -t, --type TYPE      accepted and ignored, for libwb's command lines
  --repeat R           timed runs (default: up to 20 in a second; 1 on a CPU)
  --print              show the inputs and the result
  --json               report as one line of JSON
  --offset N[,N...]    start the operands N elements past aligned addresses
  --no-guards          no guard bands, so compute-sanitizer sees exact bounds
  -h, --help           this text

Files: .raw, .mtx, .csv, .tsv, .txt, .npy
Exit status: 0 verified, 1 wrong result, 2 bad input, 3 CUDA error, 77 cannot run here
)";
}

Size parse_size(const std::string& text) {
  Size extents;
  for (const std::string& piece : split(lower_case(text), 'x')) {
    extents.push_back(whole_number<Index>("--size", piece, 0, Index{1} << 40));
  }
  return extents;
}

std::string size_text(const Size& size) {
  std::string text;
  for (const Index extent : size) {
    text += (text.empty() ? "" : "x") + std::to_string(extent);
  }
  return text;
}

// A whole program whose output was lost, as on a full disk, must not end with 0.
static void insist_on_output() {
  std::atexit([] {
    if (std::cout.flush() && std::fflush(stdout) == 0 && std::ferror(stdout) == 0)
      return;
    std::fputs("error: cannot write the output\n", stderr);
    std::_Exit(status::bad_input);
  });
}

// The usage line of a whole program. Prints it and exits, if that is what was asked.
static std::string usage_or_help(char** argv, const std::string& takes) {
  std::string usage =
      "usage: " + std::filesystem::path(argv[0]).filename().string() + takes;
  if (std::string(argv[1]) == "--help" || std::string(argv[1]) == "-h") {
    std::cout << usage << '\n';
    std::exit(0);
  }
  return usage;
}

void no_arguments(int argc, char** argv) {
  insist_on_output();
  if (argc > 1)
    throw InputError("this program takes nothing; " + usage_or_help(argv, ""));
}

std::string file_argument(int argc, char** argv) {
  insist_on_output();
  if (argc == 1) return "";
  const std::string usage = usage_or_help(argv, " [[-i] FILE]"), first = argv[1];
  if (argc == 2 && first.rfind('-', 0) != 0) return argv[1];
  if (argc == 3 && (first == "-i" || first == "--input")) return argv[2];
  throw InputError("this program takes only a file's name; " + usage);
}

Index size_argument(int argc, char** argv, Index default_size) {
  insist_on_output();
  std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.empty()) return default_size;
  const std::string usage = usage_or_help(
      argv, " [--size N]   (default " + std::to_string(default_size) + ")");
  if (arguments[0] == "--size") {
    arguments.erase(arguments.begin());
  } else if (arguments[0].rfind("--size=", 0) == 0) {
    arguments[0].erase(0, arguments[0].find('=') + 1);
  }
  if (arguments.size() != 1 || arguments[0].rfind("--", 0) == 0) {
    throw InputError("this program takes only a size; " + usage);
  }
  return whole_number<Index>("--size", arguments[0], 0, Index{1} << 40);
}

}  // namespace stepwise
