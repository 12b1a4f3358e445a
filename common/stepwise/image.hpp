// Pictures in the Netpbm formats: colour is read from PPM, and grey is written as PGM.
#pragma once

#include <string>

#include "stepwise/matrix.hpp"

namespace stepwise {

struct Pixel {
  unsigned char red, green, blue;
};

// Binary (P6) or text (P3), of any depth, which is rescaled to 255. Throws InputError.
inline Matrix<Pixel> read_ppm(const std::string& path);

// Binary (P5). Writes the whole file or leaves the old one.
inline void write_pgm(const std::string& path, const Matrix<unsigned char>& picture);

// A coloured disc on a dark ground, for programs that were given no picture.
inline Matrix<Pixel> test_picture(Index rows, Index cols);

// Draws the picture in characters, at most 64 across.
inline void print_picture(const Matrix<unsigned char>& picture);

}  // namespace stepwise

#include "stepwise/io/netpbm.hpp"
