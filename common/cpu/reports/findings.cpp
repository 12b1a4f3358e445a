#include "reports/findings.hpp"

#include <cstdio>
#include <iostream>
#include <utility>

#include "reports/source_lines.hpp"
#include "runtime/errors.hpp"
#include "runtime/printing.hpp"

namespace stepwise_cpu {
namespace {

constexpr std::size_t most_printed = 20;
std::size_t found = 0;
bool output_is_lost = false;

const char* usual_mend(Fault fault) {
  switch (fault) {
    case Fault::out_of_bounds:
      return "test the index against the array's length.";
    case Fault::misaligned:
      return "use a vector type only at a multiple of its size, and single values "
             "elsewhere.";
    case Fault::use_after_free:
      return "free the memory after the last kernel that uses it.";
    case Fault::host_pointer:
      return "copy the data into memory from cudaMalloc, and pass the kernel that "
             "pointer.";
    case Fault::null_pointer:
      return "allocate the array, and check what cudaMalloc returns.";
    case Fault::lost_output:
      return "call cudaDeviceSynchronize() before the program ends.";
    case Fault::race_with_host:
      return "wait first, with cudaDeviceSynchronize, cudaStreamSynchronize or\n  "
             "cudaEventSynchronize. A launch or an asynchronous copy only queues its "
             "work.";
    case Fault::race_between_streams:
      return "put both in one stream, or record an event after the first and make "
             "the\n  other stream wait for it with cudaStreamWaitEvent.";
    case Fault::same_value:
      return "none, if the values are always equal; else let one thread store.";
    case Fault::device_pointer_on_host:
      return "copy the data to the host with cudaMemcpy, or do this work in a kernel.";
    case Fault::constant_written:
      return "make the variable __device__, or set it with cudaMemcpyToSymbol.";
    case Fault::bad_operands:
    case Fault::refused_call:
      return "correct the arguments, and check what every call and launch returns.";
    case Fault::divergent_barrier:
      return "let every thread of the block reach the barrier, and guard only the "
             "work.";
    case Fault::deadlock:
      return "name in a mask only lanes that make the call, and wait only for a "
             "thread\n"
             "  that is sure to be running and is not waiting for this one.";
    case Fault::race_in_warp:
      return "lanes of a warp need not keep in step: put __syncthreads() between the "
             "two,\n  or __syncwarp() if no other warp shares this data or comes this "
             "way.";
    case Fault::race_in_block:
      return "put __syncthreads() between the two.";
    case Fault::race_between_blocks:
      return "no barrier joins blocks: write to a second array, split the kernel in "
             "two, or\n"
             "  publish the data with __threadfence() and then an atomic flag.";
    case Fault::copy_in_flight:
      return "commit the copy, wait for it, and pass a barrier if another thread made "
             "it.";
    case Fault::absent_lane:
      return "keep all 32 lanes, and let the idle ones offer a value that does no "
             "harm.\n"
             "  The value is undefined, though one that is thrown away is harmless.";
    case Fault::uninitialised:
      return "fill it first, with cudaMemcpy or cudaMemset, or a write and then a "
             "barrier.\n  A value that is thrown away is harmless, but the checker "
             "cannot tell.";
  }
  return "";
}

bool is_note(Fault fault) { return fault >= Fault::absent_lane; }

bool is_race_of_threads(Fault fault) {
  return fault >= Fault::race_between_blocks && fault <= Fault::race_in_warp;
}

// The same for two findings that a reader would call the same.
std::set<std::string> places(const Finding& finding) {
  std::set<std::string> sides;
  for (const Side& side : finding.sides) {
    std::string chain;
    for (const SourceLine& line : lines_of(side.site)) chain += line.name() + ' ';
    sides.insert(chain);
  }
  return sides;
}

bool share_a_line(const Finding& one, const Finding& other) {
  for (const Side& mine : one.sides) {
    for (const Side& theirs : other.sides) {
      if (lines_of(mine.site)[0].name() == lines_of(theirs.site)[0].name()) return true;
    }
  }
  return false;
}

// Where a line also races between warps, only the block's barrier mends it.
void widen_races(std::vector<std::pair<Fault, Finding>>& findings) {
  for (auto& [fault, finding] : findings) {
    for (const auto& [wider, other] : findings) {
      if (fault == Fault::race_in_warp && wider == Fault::race_in_block &&
          share_a_line(finding, other)) {
        fault = wider;
      }
    }
  }
}

std::string mend_for(Fault fault, const Finding& finding) {
  if (!finding.mend.empty()) return finding.mend;
  std::string usual = usual_mend(fault);
  if (!is_race_of_threads(fault)) return usual;
  const bool one_line = places(finding).size() == 1;
  if (one_line && finding.two_stores) {
    return "use an atomic, if the threads update one value; else give each its own\n"
           "  element, or let only one store.";
  }
  if (one_line) {
    return "if the threads update one value, use an atomic or a reduction. Else make\n"
           "  the read and the write two statements, and order them:\n  " +
           usual;
  }
  if (finding.two_stores) return usual;
  return usual +
         "\n  A value that is read and thrown away is harmless, but the checker cannot "
         "tell.";
}

Report report_of(Fault fault, Finding finding, const std::string& kernel) {
  finding.mend = mend_for(fault, finding);
  const bool within =
      fault != Fault::race_with_host && fault != Fault::race_between_streams;
  return {std::move(finding), within ? kernel : "", is_note(fault)};
}

// Never destroyed, because the view reads it as the program ends.
std::vector<Report>& all_reports() {
  static auto* const reports = new std::vector<Report>;
  return *reports;
}

std::string text_of(const Report& report) {
  const Finding& finding = report.finding;
  std::string text = "checker: " + finding.headline +
                     (report.kernel.empty() ? "" : ", in the kernel " + report.kernel) +
                     '\n';
  for (const auto* sides : {&finding.sides, &finding.context}) {
    for (const Side& side : *sides) {
      text += "  " + side.what + '\n';
      if (side.site.code != 0) text += chain_text(lines_of(side.site));
    }
  }
  if (finding.times > 1)
    text += "  Seen " + std::to_string(finding.times) + " times.\n";
  return text + "  Usual mend: " + finding.mend + "\n\n";
}

}  // namespace

void Findings::print(const std::string& kernel) {
  std::vector<Site> sites;
  for (const auto& [key, finding] : fresh_) {
    for (const Side& side : finding.sides) sites.push_back(side.site);
  }
  look_up(sites);

  // Races of threads between the same lines are one finding, whatever their width.
  std::vector<std::pair<Fault, Finding>> folded;
  std::map<std::pair<Fault, std::set<std::string>>, std::size_t> by_lines;
  for (const auto& [key, finding] : std::exchange(fresh_, {})) {
    const Fault fault = std::get<0>(key);
    const std::pair lines(is_race_of_threads(fault) ? Fault::race_in_block : fault,
                          places(finding));
    if (printed_.count(lines) > 0) continue;
    const auto [entry, first] = by_lines.try_emplace(lines, folded.size());
    if (first) {
      folded.emplace_back(fault, finding);
    } else {
      folded[entry->second].second.times += finding.times;
      folded[entry->second].second.two_stores |= finding.two_stores;
    }
  }

  widen_races(folded);

  for (const auto& [lines, position] : by_lines) {
    printed_.insert(lines);
    const auto& [fault, finding] = folded[position];
    if (is_race_of_threads(fault) || fault == Fault::same_value) {
      bool news = false;
      for (const std::string& line : lines.second)
        news |= racing_lines_.count(line) == 0;
      if (!news) continue;
      if (!is_note(fault))
        racing_lines_.insert(lines.second.begin(), lines.second.end());
    }
    if (!is_note(fault)) ++found;
    output_is_lost |= fault == Fault::lost_output;
    if (found > most_printed) continue;
    all_reports().push_back(report_of(fault, finding, kernel));
    std::fputs(text_of(all_reports().back()).c_str(), stderr);
  }
}

std::size_t Findings::count() { return found; }
const std::vector<Report>& Findings::reports() { return all_reports(); }

void Findings::end_program() {
  std::cout.flush();
  if (!output_is_lost) flush_device_output();
  std::fflush(nullptr);
  std::fprintf(stderr, "checker: %zu finding%s", found, found == 1 ? "" : "s");
  if (found > most_printed)
    std::fprintf(stderr, ", of which %zu are shown", most_printed);
  std::fputs("\n", stderr);
  end_with(3);
}

}  // namespace stepwise_cpu
