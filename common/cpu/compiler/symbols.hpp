// Readable names for the symbols in assembly code.
#pragma once

#include <string>

namespace stepwise_cpu {

struct Name {
  explicit Name(const std::string& symbol);

  std::string full;       // "float space::Point<2>::norm<int>(int) const"
  std::string qualified;  // "space::Point::norm"
  std::string last;       // "norm"
  std::string owner;      // "Point"

  bool is_lambda() const;
  // A constructor, a destructor or an assignment, which the compiler may have written.
  bool is_special_member() const;
};

}  // namespace stepwise_cpu
