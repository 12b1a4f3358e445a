#include "view/sources.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace stepwise_cpu {
namespace {

constexpr int context_lines = 30;

int distance_to(const std::set<int>& lines, int line) {
  const auto after = lines.lower_bound(line);
  int distance = context_lines + 1;
  if (after != lines.end()) distance = *after - line;
  if (after != lines.begin()) distance = std::min(distance, line - *std::prev(after));
  return distance;
}

}  // namespace

Json Sources::chain(Site site) {
  std::vector<Json> links;
  for (const SourceLine& line : lines_of(site)) {
    File& file = files_.try_emplace(line.path, File{files_.size(), {}}).first->second;
    file.lines.insert(line.number);
    links.insert(links.begin(), Json::list({file.number, line.number}));
  }
  return Json::list(links);
}

// Only a file's own name is given, so that a page that is passed on shows no folders.
void Sources::quote(Sample& files, Sample& lines) const {
  for (const auto& [path, file] : files_) {
    const std::string name = std::filesystem::path(path).filename();
    files.add(file.number, Json::list({file.number, name}));
    std::ifstream stream(path);
    std::string text;
    for (int line = 1; std::getline(stream, text); ++line) {
      const int distance = distance_to(file.lines, line);
      if (distance > context_lines) continue;
      text.erase(text.find_last_not_of(" \t\r") + 1);
      lines.add(distance, Json::list({file.number, line, text}));
    }
  }
}

}  // namespace stepwise_cpu
