// Names and quotes lines of source.
#pragma once

#include <string>
#include <vector>

namespace stepwise_cpu {

struct SourceLine {
  std::string path;
  int number = 0;

  // "file.cu:12", with the path relative to here if it can be.
  std::string name() const;
  std::string text() const;  // what the line says, if the file is still there

  bool operator<(const SourceLine& other) const {
    return path != other.path ? path < other.path : number < other.number;
  }
};

// "at file.cu:12: ...", and under it "called from ..." for each further line. Those in
// the book's utilities are left out, unless there are no others.
std::string chain_text(std::vector<SourceLine> lines);

}  // namespace stepwise_cpu
