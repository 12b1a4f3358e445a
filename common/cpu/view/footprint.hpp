// The bytes of one array that one block has read, or written.
#pragma once

#include "view/json.hpp"

namespace stepwise_cpu {

class Footprint {
 public:
  void add(std::size_t first, std::size_t bytes);

  // A list of [first, bytes, stride, count]: a tile of a matrix takes only one.
  Json runs();

  // Whether gaps were filled in, because there were too many to keep.
  bool is_rough() const { return ignored_gap_ > 0; }

 private:
  struct Range {
    std::size_t first, end;
  };

  void merge();
  void coarsen();

  std::vector<Range> ranges_;
  std::size_t ignored_gap_ = 0;
};

}  // namespace stepwise_cpu
