#include "reports/source_lines.hpp"

#include <utility>

#include "reports/addr2line.hpp"

namespace stepwise_cpu {
namespace {

LinesByAddress& known() {
  static auto* const lines = new LinesByAddress;
  return *lines;
}

}  // namespace

void look_up(const std::vector<Site>& sites) {
  constexpr std::size_t fits_a_command = 4000;
  std::vector<Address> wanted;
  for (const Site site : sites) {
    for (const Address address : backtrace(site)) {
      if (address != 0 && known().try_emplace(address).second)
        wanted.push_back(address);
    }
    if (wanted.size() > fits_a_command)
      ask_addr2line(std::exchange(wanted, {}), known());
  }
  if (!wanted.empty()) ask_addr2line(wanted, known());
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
