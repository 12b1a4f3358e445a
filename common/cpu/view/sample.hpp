// A list of records that never outgrows its share of the page. Each has a rank, and
// when room runs out those of the highest ranks go. So a small run is kept whole.
#pragma once

#include <cstdint>

#include "view/json.hpp"

namespace stepwise_cpu {

class Sample {
 public:
  explicit Sample(std::size_t kilobytes) : room_(kilobytes * 1000) {}

  // Ask before making a record that costs time. A no counts as leaving one out.
  bool wants(std::uint64_t rank) {
    is_whole_ = is_whole_ && rank < refused_from_;
    return rank < refused_from_;
  }

  void add(std::uint64_t rank, Json record);
  void leave_one_out() { is_whole_ = false; }

  // {"whole": 0 or 1, "kept": [...]}, in the order of adding.
  Json json() const;

 private:
  void thin_out();

  std::size_t room_, bytes_ = 0;
  std::uint64_t refused_from_ = -1;
  bool is_whole_ = true;
  std::vector<std::pair<std::uint64_t, Json>> records_;
};

}  // namespace stepwise_cpu
