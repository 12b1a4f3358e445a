// Numbers and names as text, whatever the locale.
#pragma once

#include <array>
#include <charconv>
#include <string>
#include <string_view>
#include <vector>

#include "stepwise/index.hpp"

namespace stepwise {

// The shortest text that reads back as exactly this value.
template <class T>
std::string exact_text(T value) {
  std::array<char, 48> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  return {digits.data(), end};
}

// The value to so many significant digits.
std::string rounded_text(double value, int digits);

// "2x3"
std::string shape_text(Index rows, Index cols);

// "1 row", "2 rows"
inline std::string counted(Index count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

// "1.5 GiB"
std::string bytes_text(double bytes);

// A user's text for a message: in quotes, cut short, with odd bytes written as \xNN.
std::string in_quotes(std::string_view text);

// A JSON string, quotes included.
std::string json_string(std::string_view text);

std::string lower_case(std::string_view text);

// Empty pieces are kept: "a,,b" has three.
std::vector<std::string> split(std::string_view text, char separator);

}  // namespace stepwise
