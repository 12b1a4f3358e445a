// .npy, NumPy's format: a magic string, a Python dictionary, then the raw elements.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <ostream>

#include "stepwise/io/lines.hpp"
#include "stepwise/io/rounding.hpp"
#include "stepwise/matrix.hpp"

namespace stepwise::formats {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "as on every CUDA host");

constexpr std::string_view npy_magic = "\x93NUMPY";

struct NpyHeader {
  std::string type;  // such as "<f4": byte order, kind, bytes
  bool by_columns = false;
  std::vector<Index> shape;
  std::string_view data;
};

// The text between the brackets or quotes of a key's value, or the bare word.
inline std::string_view npy_value(std::string_view dictionary, const std::string& key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  if (colon != std::string_view::npos) {
    const std::string_view value = trimmed(dictionary.substr(colon + 1));
    const bool enclosed = value.find_first_of("('\"") == 0;
    const std::size_t end = value.find_first_of(enclosed ? ")'\"" : ",}", 1);
    if (end != std::string_view::npos) {
      return enclosed ? value.substr(1, end - 1) : trimmed(value.substr(0, end));
    }
  }
  throw InputError("the .npy header has no readable '" + key + "'");
}

inline NpyHeader read_npy_header(std::string_view bytes) {
  if (bytes.size() < 12 || !starts_with(bytes, npy_magic)) {
    throw InputError("not a .npy file; write one with numpy.save");
  }
  const int version = static_cast<unsigned char>(bytes[6]);
  if (version < 1 || version > 3) {
    throw InputError(".npy version " + std::to_string(version) + " is not supported");
  }
  const std::size_t length_bytes = version == 1 ? 2 : 4;
  std::size_t length = 0;
  std::memcpy(&length, &bytes[8], length_bytes);
  bytes.remove_prefix(8 + length_bytes);
  if (length > bytes.size()) throw InputError("the file ends inside its header");
  const std::string_view dictionary = bytes.substr(0, length);

  const std::string_view order = npy_value(dictionary, "fortran_order");
  if (order != "True" && order != "False") {
    throw InputError("fortran_order is " + in_quotes(order) + ", not True or False");
  }
  NpyHeader header{std::string(npy_value(dictionary, "descr")),
                   order == "True",
                   {},
                   bytes.substr(length)};
  for (const std::string& extent : split(npy_value(dictionary, "shape"), ',')) {
    std::string_view digits = trimmed(extent);
    if (digits.size() > 1 && digits.back() == 'L') digits.remove_suffix(1);  // Python 2
    if (!digits.empty()) header.shape.push_back(parse_count(digits));
  }
  if (header.shape.size() > 2) {
    throw InputError("the array has " + std::to_string(header.shape.size()) +
                     " dimensions; reshape it to one or two");
  }
  return header;
}

// The type without its byte order, such as "f4".
inline std::string kind_of(const NpyHeader& header) {
  return header.type.find_first_of("<>|=") == 0 ? header.type.substr(1) : "";
}

struct Float16 {
  std::uint16_t bits;
};

template <class Stored>
Stored widened(Stored value) {
  return value;
}

// A sign, five bits of exponent and ten of fraction.
inline float widened(Float16 value) {
  const int exponent = value.bits >> 10 & 31, fraction = value.bits & 1023;
  float size = std::ldexp(static_cast<float>(exponent > 0 ? fraction + 1024 : fraction),
                          std::max(exponent, 1) - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return value.bits >> 15 == 0 ? size : -size;
}

template <class T, class Stored>
Matrix<T> read_npy_elements(const NpyHeader& header, Rounding<T>& round) {
  const Index rows = header.shape.empty() ? 1 : header.shape[0];
  const Index cols = header.shape.size() == 2 ? header.shape[1] : 1;
  const std::size_t promised = element_count(rows, cols) * sizeof(Stored);
  if (promised != header.data.size()) {
    throw InputError("a " + shape_text(rows, cols) + " array takes " +
                     std::to_string(promised) + " bytes, but the file holds " +
                     std::to_string(header.data.size()));
  }
  Matrix<T> matrix =
      header.shape.size() == 2 ? Matrix<T>(rows, cols) : Matrix<T>::vector(rows);
  for (Index i = 0; i < matrix.size(); ++i) {
    std::array<char, sizeof(Stored)> bytes{};
    std::memcpy(bytes.data(), &header.data[i * sizeof(Stored)], sizeof(Stored));
    if (header.type[0] == '>') std::reverse(bytes.begin(), bytes.end());
    Stored value{};
    std::memcpy(&value, bytes.data(), sizeof(Stored));
    T& element = header.by_columns ? matrix(i % rows, i / rows) : matrix.data()[i];
    element = round(widened(value));
  }
  return matrix;
}

template <class T>
Matrix<T> read_npy(std::string_view bytes, Rounding<T>& round) {
  const NpyHeader header = read_npy_header(bytes);
  const std::string kind = kind_of(header);
  if (kind == "f2") return read_npy_elements<T, Float16>(header, round);
  if (kind == "f4") return read_npy_elements<T, float>(header, round);
  if (kind == "f8") return read_npy_elements<T, double>(header, round);
  if (kind == "i1") return read_npy_elements<T, std::int8_t>(header, round);
  if (kind == "i2") return read_npy_elements<T, std::int16_t>(header, round);
  if (kind == "i4") return read_npy_elements<T, std::int32_t>(header, round);
  if (kind == "i8") return read_npy_elements<T, std::int64_t>(header, round);
  if (kind == "u1" || kind == "b1")
    return read_npy_elements<T, std::uint8_t>(header, round);
  if (kind == "u2") return read_npy_elements<T, std::uint16_t>(header, round);
  if (kind == "u4") return read_npy_elements<T, std::uint32_t>(header, round);
  if (kind == "u8") return read_npy_elements<T, std::uint64_t>(header, round);
  throw InputError("dtype " + in_quotes(header.type) +
                   " is not supported; save float16, 32 or 64, or integers");
}

template <class T>
void write_npy(std::ostream& out, const Matrix<T>& matrix) {
  std::string dictionary =
      std::string("{'descr': '<") + (std::is_integral_v<T> ? "i" : "f") +
      std::to_string(sizeof(T)) + "', 'fortran_order': False, 'shape': (" +
      std::to_string(matrix.rows()) + "," +
      (matrix.is_vector() ? "" : " " + std::to_string(matrix.cols())) + "), }";
  // The elements start on a multiple of 64 bytes; two sizes always fit in 128.
  constexpr int length = 128 - 10;
  dictionary.resize(length - 1, ' ');
  out << npy_magic << '\1' << '\0' << char{length} << '\0' << dictionary << '\n';
  out.write(reinterpret_cast<const char*>(matrix.data()), matrix.bytes());
}

}  // namespace stepwise::formats
