#include "reports/profile_table.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "reports/numbers.hpp"
#include "reports/source_lines.hpp"

namespace stepwise_cpu {
namespace {

const char* name_of(Event event) {
  constexpr std::array<const char*, 7> names{
      "global loads",  "global stores",  "global atomics", "shared loads",
      "shared stores", "shared atomics", "branches"};
  return names.at(static_cast<std::size_t>(event));
}

void print_row(Event event, Count count) {
  const char* unit = event < Event::shared_load ? "sectors" : "conflicts";
  if (event == Event::branch) unit = "divergent";
  std::fprintf(stderr, "    %-15s %12ju %12ju %-9s %6.2f\n", name_of(event),
               std::uintmax_t{count.requests}, std::uintmax_t{count.cost}, unit,
               static_cast<double>(count.cost) / static_cast<double>(count.requests));
}

std::string csv_field(const std::string& text) {
  if (text.find_first_of(",\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

void print_profile(const KernelTotals& kernel) {
  std::vector<Site> sites;
  for (const auto& [key, count] : kernel.profile) sites.push_back(key.first);
  look_up(sites);

  // From the kernel's own line inwards, so that the table follows the kernel's text.
  std::map<std::vector<SourceLine>, std::map<Event, Count>> by_lines;
  for (const auto& [key, count] : kernel.profile) {
    std::vector<SourceLine> lines = lines_of(key.first);
    std::reverse(lines.begin(), lines.end());
    by_lines[lines][key.second] += count;
  }

  std::fprintf(stderr, "\nProfile of %s, %ju launch%s, %ju block%s\n",
               kernel.name.c_str(), std::uintmax_t{kernel.launches},
               kernel.launches == 1 ? "" : "es", std::uintmax_t{kernel.blocks},
               kernel.blocks == 1 ? "" : "s");
  std::fprintf(stderr, "    %-15s %12s %12s %16s\n", "", "requests", "cost",
               "per request");
  for (auto& [lines, events] : by_lines) {
    if (events[Event::branch].cost == 0) events.erase(Event::branch);
    if (events.empty()) continue;
    std::string where;
    for (const SourceLine& line : lines) {
      where += (where.empty() ? "" : " > ") +
               std::filesystem::path(line.name()).filename().string();
    }
    std::fprintf(stderr, "  %s: %s\n", where.c_str(), lines.back().text().c_str());
    for (const auto& [event, count] : events) print_row(event, count);
  }
  std::fputs("  Whole kernel\n", stderr);
  for (const auto& [event, count] : totals(kernel.profile)) print_row(event, count);
}

void send_totals(int descriptor, const KernelTotals& kernel) {
  std::string name = kernel.name;
  std::replace_if(
      name.begin(), name.end(), [](char c) { return c == '"' || c == '\\'; }, '?');
  const double ns = std::max(1000 * kernel.us - kernel.start_ns, 0.0);
  dprintf(descriptor, R"({"name": "%s", "limit": "%s", "launches": %ju, "blocks": %ju)",
          name.c_str(), kernel.longest.limit.c_str(), std::uintmax_t{kernel.launches},
          std::uintmax_t{kernel.blocks});
  dprintf(descriptor, R"(, "ns": %.0f, "accesses": %.0f, "busiest": %.0f)", ns,
          kernel.accesses, kernel.busiest);
  dprintf(descriptor, R"(, "start ns": %.0f)", kernel.start_ns);
  for (const auto& [event, count] : totals(kernel.profile)) {
    dprintf(descriptor, R"(, "%s requests": %ju, "%s cost": %ju)", name_of(event),
            std::uintmax_t{count.requests}, name_of(event), std::uintmax_t{count.cost});
  }
  dprintf(descriptor, "}\n");
}

void send_totals(int descriptor, const ProgramTotals& program) {
  dprintf(descriptor, R"({"name": "", "limit": "", "call ns": %.0f)",
          1000 * program.call_us);
  dprintf(descriptor, R"(, "host float operations": %ju, "accesses to host": %ju)",
          std::uintmax_t{program.host_float_operations},
          std::uintmax_t{program.accesses_to_host});
  dprintf(descriptor, "}\n");
}

ProfileCsv::ProfileCsv() : path_(std::getenv("STEPWISE_PROFILE_CSV")) {
  if (path_ == nullptr || *path_ == '\0') return;
  file_ = std::fopen(path_, "w");
  write(
      "kernel,load_requests,load_sectors,store_requests,store_sectors,"
      "shared_load_conflicts,shared_store_conflicts,predicted_us,limit\n");
}

void ProfileCsv::add(const std::string& kernel, const Profile& profile,
                     const Prediction& prediction) {
  if (file_ == nullptr) return;
  std::map<Event, Count> sums = totals(profile);
  std::string row = csv_field(kernel);
  for (const std::uint64_t cell :
       {sums[Event::global_load].requests, sums[Event::global_load].cost,
        sums[Event::global_store].requests, sums[Event::global_store].cost,
        sums[Event::shared_load].cost, sums[Event::shared_store].cost}) {
    row += ',' + std::to_string(cell);
  }
  write(row + ',' + rounded(prediction.us) + ',' + prediction.limit + '\n');
}

void ProfileCsv::write(const std::string& line) {
  if (file_ != nullptr && std::fputs(line.c_str(), file_) >= 0 &&
      std::fflush(file_) == 0)
    return;
  std::fprintf(stderr, "error: STEPWISE_PROFILE_CSV: cannot write %s: %s\n", path_,
               std::strerror(errno));
  std::fflush(nullptr);
  std::_Exit(2);
}

}  // namespace stepwise_cpu
