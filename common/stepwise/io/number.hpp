// Turns a file's numbers into the element type, and refuses those that do not fit.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>

#include "stepwise/errors.hpp"
#include "stepwise/host/text.hpp"

namespace stepwise::formats {

// A float may be rounded, but not to infinity. An integer must be exact.
template <class T, class From>
T convert(From value) {
  if constexpr (std::is_same_v<T, From>) {
    return value;
  } else if constexpr (std::is_floating_point_v<T>) {
    const auto rounded = static_cast<T>(value);
    if (!std::isinf(rounded) || std::isinf(value)) return rounded;
  } else {
    const auto wide = static_cast<long double>(value);
    const long double limit = std::ldexp(1.0L, std::numeric_limits<T>::digits);
    if (wide != std::trunc(wide)) {
      throw InputError(exact_text(value) + " is not a whole number");
    }
    if (wide >= -limit && wide < limit) return static_cast<T>(value);
  }
  throw InputError(exact_text(value) + " does not fit a " + type_name<T>());
}

// The rarer spellings, as from_chars wants them: +1, a typesetter's minus, and
// Fortran's 1D3, 1Q3 and 1.0-100.
inline std::string respelled(std::string_view text) {
  std::string plain = lower_case(text);
  if (plain.rfind("\xe2\x88\x92", 0) == 0) plain.replace(0, 3, "-");
  if (plain.size() > 1 && plain[0] == '+' && plain[1] != '-') plain.erase(0, 1);
  for (char& letter : plain) letter = letter == 'd' || letter == 'q' ? 'e' : letter;
  const std::size_t sign = plain.size() - 4;
  if (plain.size() > 5 && (plain[sign] == '+' || plain[sign] == '-') &&
      plain[sign - 1] != 'e' && plain.find('.') < sign) {
    plain.insert(sign, "e");
  }
  return plain;
}

// Or an exponent.
inline bool has_point(std::string_view text) {
  return text.find_first_of(".eEdDqQ") != std::string_view::npos;
}

// Without a point or an exponent, and not inf or nan.
inline bool is_written_whole(std::string_view text) {
  return std::none_of(text.begin(), text.end(), [](char letter) {
    return letter == '.' || (letter >= 'A' && letter <= 'z');
  });
}

template <class T>
T parse_number(std::string_view text) {
  T value{};
  if (parse_whole(text, value) == std::errc{}) return value;

  const std::string plain = respelled(text);
  if (parse_whole(plain, value) == std::errc{}) return value;
  long double wide = 0;  // for 2.0 as an integer, or 1e-60 as a float
  const std::errc error = parse_whole(plain, wide);
  if (error == std::errc{}) return convert<T>(wide);
  if (error == std::errc::result_out_of_range) {
    throw InputError(in_quotes(text) + " does not fit a " + type_name<T>());
  }
  throw InputError(text.empty() ? "a value is missing"
                                : in_quotes(text) + " is not a number");
}

constexpr Index most_elements = Index{1} << 40;

// A count of rows, columns or entries in a file's header.
inline Index parse_count(std::string_view text) {
  Index count = 0;
  if (parse_whole(text, count) != std::errc{} || count < 0 || count > most_elements) {
    throw InputError(in_quotes(text) + " is not a size (a whole number up to 2^40)");
  }
  return count;
}

// An empty matrix costs no memory, but a loop over its rows would still take time.
inline Index element_count(Index rows, Index cols) {
  const bool empty = rows == 0 || cols == 0;
  if (empty ? rows + cols <= 1 << 24 : rows <= most_elements / cols) return rows * cols;
  throw InputError("a " + shape_text(rows, cols) + " matrix is beyond the limit of " +
                   (empty ? "2^24 rows or columns without values" : "2^40 values"));
}

}  // namespace stepwise::formats
