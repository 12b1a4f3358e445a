#include "view/page_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string_view>

#include "view/writer.hpp"

namespace stepwise_cpu {
namespace {

namespace fs = std::filesystem;

// Every page begins with the same two lines, and the second names this tool.
bool is_a_page(const std::string& path) {
  const std::string_view opening = page_opening;
  std::string start(opening.find("-->"), ' ');
  std::FILE* file = std::fopen(path.c_str(), "r");
  if (file == nullptr) return false;
  const std::size_t bytes = std::fread(start.data(), 1, start.size(), file);
  std::fclose(file);
  return bytes == 0 || start == opening.substr(0, start.size());
}

}  // namespace

PageFile::PageFile() {
  const char* named = std::getenv("STEPWISE_VIEW");
  shown_ = named != nullptr && *named != '\0'
               ? named
               : program_invocation_short_name + std::string(".html");
  std::error_code ignored;
  path_ = fs::absolute(shown_, ignored);
  if (const std::string why = obstacle(); !why.empty()) {
    complain(why);
    std::fflush(nullptr);
    std::_Exit(2);
  }
}

std::string PageFile::obstacle() const {
  std::error_code ignored;
  const fs::file_status status = fs::status(path_, ignored);
  if (fs::is_directory(status)) return "it is a folder";
  if (fs::is_regular_file(status) && !is_a_page(path_))
    return "it holds something other than an earlier page";
  const fs::path needed =
      fs::exists(status) ? fs::path(path_) : fs::path(path_).parent_path();
  return access(needed.c_str(), W_OK) == 0 ? "" : std::strerror(errno);
}

void PageFile::complain(const std::string& why) const {
  std::fprintf(
      stderr, "error: cannot write the page to %s: %s. STEPWISE_VIEW names its path.\n",
      shown_.c_str(), why.c_str());
}

bool PageFile::write(const std::string& page) const {
  std::string why = obstacle();  // the program may have written a file of this name
  if (why.empty()) {
    std::FILE* file = std::fopen(path_.c_str(), "w");
    const bool written = file != nullptr && std::fputs(page.c_str(), file) >= 0;
    if (file == nullptr || std::fclose(file) != 0 || !written)
      why = std::strerror(errno);
  }
  if (!why.empty()) {
    complain(why);
    return false;
  }
  std::fprintf(stderr, "view: wrote %s; open it in a browser\n", shown_.c_str());
  return true;
}

}  // namespace stepwise_cpu
