// A temporary folder, removed with all that is in it.
#pragma once

#include "stepwise/files.hpp"

namespace stepwise::test {

class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(const std::string& name) const { return folder_ + "/" + name; }

  // Returns the new file's path.
  std::string write(const std::string& name, const std::string& bytes) const;

  template <class T>
  std::string write(const std::string& name, const Matrix<T>& values) const {
    write_matrix(path(name), values);
    return path(name);
  }

 private:
  std::string folder_;
};

}  // namespace stepwise::test
