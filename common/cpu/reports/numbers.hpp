// Numbers as a prediction shows them, whatever the program's locale.
#pragma once

#include <cmath>
#include <sstream>
#include <string>

namespace stepwise_cpu {

// A whole number, or three significant digits.
inline std::string rounded(double value) {
  if (value >= 99.95) return std::to_string(std::llround(value));
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(3);
  text << value;
  return text.str();
}

inline std::string counted(double count, const std::string& noun) {
  return rounded(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace stepwise_cpu
