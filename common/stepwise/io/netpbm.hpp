// Reads, writes and draws pictures.
#pragma once

#include <cctype>
#include <cmath>
#include <iostream>

#include "stepwise/image.hpp"
#include "stepwise/io/whole_file.hpp"

namespace stepwise {

class PpmReader {
 public:
  explicit PpmReader(const std::string& path)
      : path_(path), bytes_(read_whole_file(path)) {}

  Matrix<Pixel> picture() {
    if (bytes_.rfind("\xef\xbb\xbf", 0) == 0) place_ = 3;  // a text editor's mark
    const std::string_view kind = word();
    if (kind != "P6" && kind != "P3")
      fail("it does not start with P6 or P3, as a PPM does");
    binary_ = kind == "P6";
    const Index cols = number("the width", 1, 1 << 30);
    const Index rows = number("the height", 1, 1 << 30);
    depth_ = number("the largest value", 1, 65535);
    const Index sample_bytes = binary_ && depth_ > 255 ? 2 : 1;
    end_header(3.0 * rows * cols * sample_bytes);
    if (3.0 * rows * cols * sample_bytes > bytes_.size() - place_) {
      fail("it is too short for " + std::to_string(cols) + " by " +
           std::to_string(rows) + " pixels");
    }
    Matrix<Pixel> pixels(rows, cols);
    for (Pixel& pixel : pixels) pixel = {sample(), sample(), sample()};
    if (!word().empty()) fail("there is more after the last pixel");
    return pixels;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(path_ + ": " + cause);
  }

  bool at_blank() const {
    return std::isspace(static_cast<unsigned char>(bytes_[place_]));
  }

  // The next word that is not in a comment. Empty at the end of the file.
  std::string_view word() {
    while (place_ < bytes_.size() && (at_blank() || bytes_[place_] == '#')) {
      place_ = at_blank() ? place_ + 1 : bytes_.find_first_of("\r\n", place_);
    }
    const std::size_t start = place_ = std::min(place_, bytes_.size());
    while (place_ < bytes_.size() && !at_blank() && bytes_[place_] != '#') ++place_;
    return std::string_view(bytes_).substr(start, place_ - start);
  }

  Index number(const char* what, Index least, Index most) {
    const std::string_view text = word();
    if (text.empty()) fail(std::string("it ends where ") + what + " should be");
    Index value = 0;
    if (parse_whole(text, value) != std::errc{} || value < least || value > most) {
      fail(std::string(what) + " is " + in_quotes(text) + ", not a whole number from " +
           std::to_string(least) + " to " + std::to_string(most));
    }
    return value;
  }

  // One blank ends the header, perhaps after a comment. A carriage return may be that
  // blank, or half of a line end, and only the length of the file can tell.
  void end_header(double pixel_bytes) {
    if (bytes_[place_] == '#')
      place_ = std::min(bytes_.find_first_of("\r\n", place_), bytes_.size());
    if (bytes_.compare(place_, 2, "\r\n") == 0 &&
        bytes_.size() - place_ >= pixel_bytes + 2)
      ++place_;
    place_ = std::min(place_ + 1, bytes_.size());
  }

  Index byte() { return static_cast<unsigned char>(bytes_[place_++]); }

  unsigned char sample() {
    Index value = binary_ ? byte() : number("a pixel's value", 0, depth_);
    if (binary_ && depth_ > 255) value = value * 256 + byte();
    if (value > depth_) fail("a pixel's value is above " + std::to_string(depth_));
    return (value * 255 + depth_ / 2) / depth_;
  }

  std::string path_, bytes_;
  std::size_t place_ = 0;
  bool binary_ = false;
  Index depth_ = 255;
};

inline Matrix<Pixel> read_ppm(const std::string& path) {
  return PpmReader(path).picture();
}

inline void write_pgm(const std::string& path, const Matrix<unsigned char>& picture) {
  write_whole_file(path, [&](std::ostream& out) {
    out << "P5\n" << picture.cols() << ' ' << picture.rows() << "\n255\n";
    out.write(reinterpret_cast<const char*>(picture.data()), picture.size());
  });
}

inline Matrix<Pixel> test_picture(Index rows, Index cols) {
  Matrix<Pixel> picture(rows, cols);
  for (Index row = 0; row < rows; ++row) {
    for (Index col = 0; col < cols; ++col) {
      const bool inside = std::hypot(row - rows / 2.0, col - cols / 2.0) < rows * 0.45;
      const auto across = static_cast<unsigned char>(255 * col / cols);
      const auto down = static_cast<unsigned char>(255 * row / rows);
      picture(row, col) = inside ? Pixel{255, across, down} : Pixel{0, 0, down};
    }
  }
  return picture;
}

inline void print_picture(const Matrix<unsigned char>& picture) {
  constexpr std::string_view shades = " .:-=+*#%@";
  const Index step =
      divide_up(std::max({picture.cols(), picture.rows(), Index{1}}), 64);
  for (Index row = 0; row < picture.rows(); row += 2 * step) {  // characters are tall
    std::string line;
    for (Index col = 0; col < picture.cols(); col += step) {
      line += shades[picture(row, col) * shades.size() / 256];
    }
    std::cout << '|' << line << "|\n";
  }
}

}  // namespace stepwise
