// The outcome of a run, for people and for scripts. A wrong result shows no speed.
#pragma once

#include <string>

#include "stepwise/operation.hpp"

namespace stepwise {

struct Report {
  Size size;
  Work work;
  Verdict verdict;
  double ms = 0;  // the median
  std::size_t runs = 0;
  std::size_t workspace_bytes = 0;
  std::string details;
  Files files;
};

std::string text_report(const Options& options, const Report& report);
std::string json_report(const Options& options, const Report& report);

}  // namespace stepwise
