#include "reports/arrays.hpp"

#include <regex>
#include <sstream>

#include "reports/source_lines.hpp"

namespace stepwise_cpu {
namespace {

bool is_utilities(const SourceLine& line) {
  static const std::regex folders("/(common/(stepwise|lab)|include/stepwise)/");
  return line.number == 0 || std::regex_search(line.path, folders);
}

// Where the user's code asked for it, perhaps through a DeviceBuffer or the Workspace.
Address users_call(const std::vector<Address>& callers) {
  for (const Address caller : callers) {
    if (!is_utilities(lines_of({caller}).front())) return caller;
  }
  return 0;
}

}  // namespace

std::string name_of(const Allocation& allocation) {
  if (allocation.name != nullptr) return allocation.name;
  if (!allocation.label.empty()) return allocation.label;
  // float* sums = workspace.take<float>(n), or DeviceBuffer<float> sums(n)
  static const std::regex declared(
      R"((\w+)\s*=[^=]*\.take\b|DeviceBuffer<.*?>\s+(\w+)\s*\([^,]*$)");
  const std::string text = lines_of({users_call(allocation.callers)}).front().text();
  std::smatch found;
  if (std::regex_search(text, found, declared)) return found.str(1) + found.str(2);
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
