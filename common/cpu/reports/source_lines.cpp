#include "reports/source_lines.hpp"

#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <utility>

#include "runtime/image.hpp"

namespace stepwise_cpu {
namespace {

namespace fs = std::filesystem;

// An address has several lines where functions were inlined.
std::map<Address, std::vector<SourceLine>>& known() {
  static auto* const lines = new std::map<Address, std::vector<SourceLine>>;
  return *lines;
}

bool is_users(const std::string& path) {
  const auto has = [&](const char* part) {
    return path.find(part) != std::string::npos;
  };
  return path.rfind("/usr/include/", 0) != 0 && !has("/include/c++/") &&
         !has("/common/cpu/include/") && !has("/lib/stepwise/include/");
}

std::string output_of(const std::string& command) {
  std::string output;
  // NOLINTNEXTLINE(bugprone-command-processor)
  if (std::FILE* pipe = popen(command.c_str(), "r")) {
    for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;)
      output += static_cast<char>(letter);
    pclose(pipe);
  }
  return output;
}

// addr2line repeats each address, then gives "path:line" for it.
void ask_addr2line(const std::vector<Address>& addresses) {
  std::ostringstream command;
  command << "\"${ADDR2LINE:-addr2line}\" -a -i -e /proc/" << getpid() << "/exe"
          << std::hex;
  for (const Address address : addresses) {
    command << ' ' << address - 1 - image::base();  // in the call, not after it
  }
  std::istringstream answer(output_of(command.str()));
  std::size_t answered = 0;
  for (std::string line; std::getline(answer, line);) {
    const std::size_t colon = line.rfind(':');
    if (colon == std::string::npos) {
      ++answered;
    } else if (answered > 0 && answered <= addresses.size()) {
      const SourceLine found{
          fs::path(line.substr(0, colon)).lexically_normal(),
          static_cast<int>(std::strtol(&line[colon + 1], nullptr, 10))};
      if (found.number > 0 && is_users(found.path)) {
        known()[addresses[answered - 1]].push_back(found);
      }
    }
  }
}

}  // namespace

std::string SourceLine::name() const {
  if (number == 0) return "an unknown line";
  std::error_code error;
  const std::string near = fs::path(path).lexically_relative(fs::current_path(error));
  return (near.empty() || near.rfind("..", 0) == 0 ? path : near) + ":" +
         std::to_string(number);
}

std::string SourceLine::text() const {
  std::ifstream file(path);
  std::string line;
  for (int i = 0; i < number; ++i) {
    if (!std::getline(file, line)) return "";
  }
  line.erase(line.find_last_not_of(" \t\r") + 1);
  return line.erase(0, line.find_first_not_of(" \t"));
}

void look_up(const std::vector<Site>& sites) {
  constexpr std::size_t fits_a_command = 4000;
  std::vector<Address> wanted;
  for (const Site site : sites) {
    for (const Address address : backtrace(site)) {
      if (address != 0 && known().try_emplace(address).second)
        wanted.push_back(address);
    }
    if (wanted.size() > fits_a_command) ask_addr2line(std::exchange(wanted, {}));
  }
  if (!wanted.empty()) ask_addr2line(wanted);
}

std::vector<SourceLine> lines_of(Site site) {
  look_up({site});
  std::vector<SourceLine> lines;
  for (const Address address : backtrace(site)) {
    lines.insert(lines.end(), known()[address].begin(), known()[address].end());
  }
  if (lines.empty()) lines.emplace_back();
  return lines;
}

}  // namespace stepwise_cpu
