#include "reports/quoting.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "reports/paths.hpp"

namespace stepwise_cpu {

namespace fs = std::filesystem;

std::string SourceLine::name() const {
  if (number == 0) return "an unknown line";
  std::error_code error;
  const std::string near = fs::path(path).lexically_relative(fs::current_path(error));
  return (near.empty() || near.rfind("..", 0) == 0 ? path : near) + ":" +
         std::to_string(number);
}

std::string SourceLine::text() const {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return "";
  std::ifstream file(path);
  std::string line;
  for (int i = 0; i < number; ++i) {
    if (!std::getline(file, line)) return "";
  }
  line.erase(line.find_last_not_of(" \t\r") + 1);
  return line.erase(0, line.find_first_not_of(" \t"));
}

std::string chain_text(std::vector<SourceLine> lines) {
  const auto is_ours = [](const SourceLine& line) { return is_utilities(line.path); };
  if (!std::all_of(lines.begin(), lines.end(), is_ours))
    lines.erase(std::remove_if(lines.begin(), lines.end(), is_ours), lines.end());
  std::string text;
  for (const SourceLine& line : lines) {
    text += text.empty() ? "    at " : "    called from ";
    text += line.name() + ": " + line.text() + '\n';
  }
  return text;
}

}  // namespace stepwise_cpu
