// Takes a file's numbers into the element type, and counts those that suffer more than
// the usual rounding.
#pragma once

#include "stepwise/index.hpp"
#include "stepwise/io/number.hpp"

namespace stepwise::formats {

template <class T>
class Rounding {
 public:
  // If `exact`, a whole number that would change is refused.
  explicit Rounding(bool exact) : exact_(exact) {}

  T operator()(std::string_view text) {
    const T value = parse_number<T>(text);
    if (is_safe(value) || text == "0" || text == "0.0") return kept(value);
    // 1e+11 is not a float, but it is how one is written.
    if (value != 0 && text == exact_text(value)) return kept(value);
    return compared(value, parse_number<long double>(text), is_written_whole(text));
  }

  template <class From, class = std::enable_if_t<std::is_arithmetic_v<From>>>
  T operator()(From given) {
    const T value = convert<T>(given);
    if (std::is_same_v<T, From> || is_safe(value)) return kept(value);
    return compared(value, given, std::is_integral_v<From>);
  }

  // Throws if everything was lost.
  void add_losses(const std::string& path, std::vector<std::string>& notes) const {
    if (vanished_ > 0 && !any_left_) {
      throw InputError(path + ": every value is too small for a " + type_name<T>() +
                       ", and would become 0");
    }
    if (changed_ + vanished_ == 0) return;
    notes.push_back("as " + type_name<T>() + "s, " + counted(changed_, "whole number") +
                    " changed and " + counted(vanished_, "value") + " became 0");
  }

 private:
  static bool is_safe(T value) {
    constexpr double every_whole_number = 1ULL << std::numeric_limits<T>::digits;
    return std::is_integral_v<T> ||
           (value != 0 && std::fabs(value) < every_whole_number);
  }

  T kept(T value) {
    any_left_ = any_left_ || value != 0;
    return value;
  }

  // From 2^53 on a double has no fraction, so its lack does not show a whole number.
  T compared(T value, long double given, bool integer) {
    const bool whole =
        integer || (given == std::trunc(given) && std::fabs(given) < 0x1p53);
    if (whole && value != given && exact_) {
      throw InputError(exact_text(given) + " would be rounded to " + exact_text(value) +
                       ", because this step takes the file as " + type_name<T>() + "s");
    }
    changed_ += whole && value != given;
    vanished_ += value == 0 && given != 0;
    return kept(value);
  }

  bool exact_, any_left_ = false;
  Index changed_ = 0, vanished_ = 0;
};

}  // namespace stepwise::formats
