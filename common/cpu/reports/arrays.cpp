#include "reports/arrays.hpp"

#include <regex>
#include <sstream>

#include "reports/paths.hpp"
#include "reports/source_lines.hpp"

namespace stepwise_cpu {
namespace {

// Where the user's code asked for it, perhaps through a DeviceBuffer or the Workspace.
Address users_call(const std::vector<Address>& callers) {
  for (const Address caller : callers) {
    for (const SourceLine& line : lines_of({caller})) {
      if (line.number > 0 && !is_utilities(line.path)) return caller;
    }
  }
  return 0;
}

// A long declaration is often broken after its '='.
std::string statement_at(const SourceLine& line) {
  const std::string before = SourceLine{line.path, line.number - 1}.text();
  return (!before.empty() && before.back() == '=' ? before : "") + line.text();
}

}  // namespace

std::string name_of(const Allocation& allocation) {
  if (allocation.name != nullptr) return allocation.name;
  if (!allocation.label.empty()) return allocation.label;
  // float* sums = workspace.take<float>(n), or DeviceBuffer<float> sums(n)
  static const std::regex declared(R"((\w+)\s*=\s*\w+(?:\.|->)take\b(?!.*\btake\b)|)"
                                   R"(DeviceBuffer<.*?>\s+(\w+)\s*\([^,]*$)");
  static const std::regex taken(R"((\.|->)take\b)");
  const SourceLine line = lines_of({users_call(allocation.callers)}).back();
  const std::string text = statement_at(line);
  std::smatch found;
  // Of two on one line, we cannot tell which this is.
  if (std::regex_search(text, found, declared) &&
      !std::regex_search(found.prefix().str(), taken)) {
    return found.str(1) + found.str(2);
  }
  if (std::regex_search(text, taken))
    return "the Workspace's memory from line " + std::to_string(line.number);
  return "allocation " + std::to_string(allocation.number);
}

Spot spot_of(Address address) {
  const Allocation* allocation = arena::near(address);
  if (allocation == nullptr) return {};
  return {name_of(*allocation), allocation->bytes,
          static_cast<std::ptrdiff_t>(address - allocation->begin())};
}

std::string place_of(Address address) {
  std::ostringstream text;
  if (const Allocation* allocation = arena::near(address)) {
    const Spot spot = spot_of(address);
    text << "byte " << spot.byte << " of ";
    if (allocation->name != nullptr)
      text << (allocation->space == Space::shared ? "shared array " : "variable ");
    text << spot.array << " (" << spot.array_bytes << " bytes)";
  } else {
    text << "address 0x" << std::hex << address;
  }
  return text.str();
}

Finding with_origin(Finding finding, Address address) {
  const Allocation* allocation = arena::near(address);
  if (allocation == nullptr) return finding;
  finding.spot = spot_of(address);
  if (const Address call = users_call(allocation->callers))
    finding.context.push_back({"the memory was allocated", {call}});
  if (const Address call = allocation->freed ? users_call({allocation->freed_at}) : 0)
    finding.context.push_back({"and freed", {call}});
  return finding;
}

}  // namespace stepwise_cpu
