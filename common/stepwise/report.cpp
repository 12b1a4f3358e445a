#include "stepwise/report.hpp"

#include <cmath>
#include <sstream>

namespace stepwise {
namespace {

double rate(const Report& report) {
  return report.ms > 0 ? report.work.amount / (report.ms / 1000) : 0;
}

std::string json_number(double value, bool known = true) {
  return known && std::isfinite(value) ? rounded_text(value, 6) : "null";
}

}  // namespace

std::string text_report(const Options& options, const Report& report) {
  std::ostringstream out;
  out << options.program << " on " << device().name << '\n'
      << "size " << size_text(report.size) << ", seed " << options.seed
      << (options.inputs.empty() ? "" : " (unused: the input is from files)") << '\n';
  for (const InputFile& file : report.files) {
    out << "read " << file.path << " as " << file.shape << '\n';
  }
  if (!report.details.empty()) out << report.details << '\n';
  if (!report.verdict.passed) return out.str();

  out << "verified: " << report.verdict.message << '\n';
  if (!options.expected.empty()) out << "agrees with " << options.expected << '\n';
  if (report.workspace_bytes > 0) {
    out << "workspace: " << bytes_text(static_cast<double>(report.workspace_bytes))
        << '\n';
  }
  out << "time: " << rounded_text(report.ms, 4) << " ms (median of " << report.runs
      << "), " << rounded_text(rate(report), 4) << ' ' << report.work.unit
      << (on_gpu() ? "" : "; CPU time, not GPU performance") << '\n';
  return out.str();
}

std::string json_report(const Options& options, const Report& report) {
  const bool passed = report.verdict.passed;
  std::string shapes;
  for (const InputFile& file : report.files)
    shapes += (shapes.empty() ? "" : ",") + file.shape;
  std::ostringstream out;
  out << "{\"example\": " << json_string(options.program)
      << ", \"backend\": " << json_string(backend())
      << ", \"device\": " << json_string(device().name)
      << ", \"size\": " << json_string(size_text(report.size))
      << ", \"seed\": " << options.seed
      << (shapes.empty() ? "" : ", \"shapes\": " + json_string(shapes))
      << ", \"verified\": " << (passed ? "true" : "false")
      << ", \"error\": " << json_number(report.verdict.error)
      << ", \"ms\": " << json_number(report.ms, passed)
      << ", \"rate\": " << json_number(rate(report), passed)
      << ", \"unit\": " << json_string(report.work.unit);
  for (const auto& [name, value] : report.verdict.figures) {
    out << ", " << json_string(name) << ": " << json_number(value);
  }
  out << "}\n";
  return out.str();
}

}  // namespace stepwise
