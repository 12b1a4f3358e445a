// The outcome of a run, for people and for scripts. A wrong result shows no speed.
#pragma once

#include "stepwise/driver/command_line.hpp"

namespace stepwise {

struct Report {
  const Options& options;
  const Posed& question;
  std::vector<InputFile> files;
  Verdict verdict = {};
  double ms = 0;  // the median
  double prepare_ms = -1;
  std::size_t runs = 0, workspace_bytes = 0;

  double rate() const { return ms > 0 ? question.work.amount / (ms / 1000) : 0; }
  std::string text() const;
  std::string json() const;
};

}  // namespace stepwise
