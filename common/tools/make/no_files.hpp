// An exported step leaves out the file formats, which would double its length.
#pragma once

#include "stepwise/element_type.hpp"

namespace stepwise {

[[noreturn]] inline void refuse_files() {
  throw InputError("an exported step draws its input; for -i, -e and -o, use make run");
}

template <class T>
Matrix<T> read_matrix(const InputFile&, Empty, Wholes) {
  refuse_files();
}

template <class T>
void write_matrix(const std::string&, const Matrix<T>&) {
  refuse_files();
}

std::string read_bytes(const InputFile&) { refuse_files(); }
ElementType element_type_of(const InputFile&) { refuse_files(); }
void require_writable(const std::string&) { refuse_files(); }

}  // namespace stepwise
