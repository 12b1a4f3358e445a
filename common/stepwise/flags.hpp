// The flags that an operation adds to those of every example, and their values.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "stepwise/errors.hpp"
#include "stepwise/formats/number.hpp"

namespace stepwise {

struct Flag {
  std::string name;  // without its dashes
  std::string form;  // "N" for any value, "left|right" for a choice, "" for a switch
  std::string help;
  bool draws = false;  // it shapes random input, and so cannot go with -i
};

template <class T>
T whole_number(const std::string& flag, const std::string& text, T low, T high) {
  long double value = 0;  // so that 1e6 will do
  if (formats::parse_whole(text, value) != std::errc{} || value != std::trunc(value) ||
      value < low || value > high) {
    throw InputError(flag + " takes whole numbers from " + std::to_string(low) +
                     " to " + std::to_string(high) + ", not " + in_quotes(text));
  }
  return static_cast<T>(value);
}

class Flags {
 public:
  // Throws InputError if the flag is a choice, and does not offer this value.
  void set(const Flag& flag, const std::string& value);

  bool has(const std::string& name) const { return values_.count(name) > 0; }
  std::string text(const std::string& name, const std::string& otherwise) const;
  Index whole(const std::string& name, Index least, Index otherwise) const;

 private:
  std::map<std::string, std::string> values_;
};

// Their lines of --help.
std::string flags_help(const std::vector<Flag>& flags);

}  // namespace stepwise
