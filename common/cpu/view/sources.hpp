// Numbers the places in the source that a page points to, and gathers the text there.
#pragma once

#include <map>
#include <set>

#include "reports/source_lines.hpp"
#include "view/sample.hpp"

namespace stepwise_cpu {

class Sources {
 public:
  // [[file, line], ...], from the kernel's own line to that of the innermost helper.
  Json chain(Site site);

  // Adds [file, name] to `files`, and [file, line, text] to `lines` for each line that
  // is near one in a chain.
  void quote(Sample& files, Sample& lines) const;

 private:
  struct File {
    std::size_t number = 0;
    std::set<int> lines;
  };

  std::map<std::string, File> files_;
};

}  // namespace stepwise_cpu
