// Walks through the lines of a text file, and counts them for error messages.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "stepwise/errors.hpp"
#include "stepwise/index.hpp"

namespace stepwise::formats {

using Fields = std::vector<std::string_view>;

inline bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

inline bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  // Moves to the next line that is not blank; false at the end of the file.
  bool next() {
    while (!rest_.empty()) {
      std::size_t end = 0;
      while (end < rest_.size() && rest_[end] != '\n' && rest_[end] != '\r') ++end;
      line_ = rest_.substr(0, end);
      rest_.remove_prefix(end);
      if (!rest_.empty()) rest_.remove_prefix(starts_with(rest_, "\r\n") ? 2 : 1);
      ++number_;
      if (!trimmed(line_).empty()) return true;
    }
    return false;
  }

  std::string_view line() const { return line_; }
  Index number() const { return number_; }
  std::size_t bytes_left() const { return rest_.size(); }

  // Later errors are about the whole file, and name no line.
  void leave() { number_ = 0; }

  // The line cut at its blanks.
  const Fields& fields() {
    fields_.clear();
    for (std::size_t end = 0; end < line_.size(); ++end) {
      const std::size_t start = end;
      while (end < line_.size() && !is_blank(line_[end])) ++end;
      if (end > start) fields_.push_back(line_.substr(start, end - start));
    }
    return fields_;
  }

  // How many fields follow this line.
  Index fields_left() const {
    Index count = 0;
    bool within = false;
    for (const char letter : rest_) {
      const bool filled = !is_blank(letter) && letter != '\n' && letter != '\r';
      count += filled && !within ? 1 : 0;
      within = filled;
    }
    return count;
  }

 private:
  std::string_view rest_;
  std::string_view line_;
  Fields fields_;
  Index number_ = 0;
};

[[noreturn]] inline void fail_ends_early(Index found, Index promised) {
  throw InputError("the file ends after " + std::to_string(found) + " of " +
                   std::to_string(promised) + " values");
}

[[noreturn]] inline void fail_too_many(Index promised) {
  throw InputError("more than the " + std::to_string(promised) +
                   " values that the size line gives");
}

}  // namespace stepwise::formats
