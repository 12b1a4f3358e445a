// Where the page goes: the path in STEPWISE_VIEW, or PROGRAM.html in the current
// folder.
#pragma once

#include <string>

namespace stepwise_cpu {

class PageFile {
 public:
  // Ends the program with status 2 if the page may not go there, before a long run.
  PageFile();

  // Says where the page went, or why not.
  bool write(const std::string& page) const;

 private:
  std::string obstacle() const;
  void complain(const std::string& why) const;

  std::string shown_;
  std::string path_;  // absolute, because the program may change its folder
};

}  // namespace stepwise_cpu
