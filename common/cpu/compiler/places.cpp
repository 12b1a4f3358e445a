#include "compiler/places.hpp"

#include <filesystem>

#include "toolchain.hpp"

namespace stepwise_cpu {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

Places find_places() {
  Places found{toolchain::compiler,          toolchain::headers,
               toolchain::generated_headers, toolchain::libraries,
               toolchain::boost_context,     toolchain::utility_headers,
               toolchain::utilities};
  if (!is_there(found.compiler))
    found.compiler = toolchain::is_clang ? "clang++" : "g++";

  std::error_code ignored;
  const fs::path self = fs::read_symlink("/proc/self/exe", ignored);
  const fs::path installed = self.parent_path().parent_path() / "lib" / "stepwise";
  if (is_there(installed / "include")) {
    found.headers = found.generated_headers = installed / "include";
    found.libraries = installed;
    found.utility_headers = self.parent_path().parent_path() / "include";
    found.utilities = installed / fs::path(found.utilities).filename();
    const fs::path boost = installed / "libboost_context.a";
    if (is_there(boost)) found.boost_context = boost;
  }
  return found;
}

}  // namespace

const Places& places() {
  static const Places found = find_places();
  return found;
}

}  // namespace stepwise_cpu
