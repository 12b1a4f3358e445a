#include "stepwise/driver/report.hpp"

#include <cmath>
#include <sstream>

#include "stepwise/device.hpp"

namespace stepwise {
namespace {

std::string json_number(double value, bool known = true) {
  return known && std::isfinite(value) ? rounded_text(value, 6) : "null";
}

}  // namespace

std::string Report::text() const {
  std::ostringstream out;
  out << options.program << " on " << device().name << '\n'
      << "size " << size_text(question.size) << ", seed " << options.seed
      << (options.inputs.empty() ? "" : " (unused: the input is from files)") << '\n';
  for (const InputFile& file : files) {
    out << "read " << file.path << " as " << file.shape << '\n';
  }
  if (!question.details.empty()) out << question.details << '\n';
  if (!verdict.passed) return out.str();

  out << "verified: " << verdict.message << '\n';
  for (const std::string& name : options.expected)
    out << "agrees with " << name << '\n';
  if (workspace_bytes > 0) {
    out << "workspace: " << bytes_text(static_cast<double>(workspace_bytes)) << '\n';
  }
  if (prepare_ms >= 0)
    out << "prepared once: " << rounded_text(prepare_ms, 4) << " ms\n";
  out << "time: " << rounded_text(ms, 4) << " ms (median of " << runs << "), "
      << rounded_text(rate(), 4) << ' ' << question.work.unit
      << (on_gpu() ? "" : "; CPU time, not GPU performance") << '\n';
  return out.str();
}

std::string Report::json() const {
  const bool passed = verdict.passed;
  std::string shapes;
  for (const InputFile& file : files)
    shapes += (shapes.empty() ? "" : ",") + file.shape;
  std::ostringstream out;
  out << "{\"example\": " << json_string(options.program)
      << ", \"backend\": " << json_string(backend())
      << ", \"device\": " << json_string(device().name)
      << ", \"size\": " << json_string(size_text(question.size))
      << ", \"seed\": " << options.seed
      << (shapes.empty() ? "" : ", \"shapes\": " + json_string(shapes))
      << ", \"verified\": " << (passed ? "true" : "false")
      << ", \"error\": " << json_number(verdict.error)
      << ", \"ms\": " << json_number(ms, passed)
      << ", \"rate\": " << json_number(rate(), passed)
      << ", \"unit\": " << json_string(question.work.unit);
  if (prepare_ms >= 0) out << ", \"prepare_ms\": " << json_number(prepare_ms, passed);
  for (const auto& [name, value] : verdict.figures) {
    out << ", " << json_string(name) << ": " << json_number(value);
  }
  out << "}\n";
  return out.str();
}

}  // namespace stepwise
