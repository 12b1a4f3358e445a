// What the checker remembers about each word of an allocation. It has a fixed size, so
// it grows with the data and not with the number of accesses.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "checker/knowledge.hpp"
#include "runtime/errors.hpp"
#include "runtime/observer.hpp"

namespace stepwise_cpu {

// Whether two threads may use one word in these ways without any order between them.
inline bool may_overlap(Use one, Use other) {
  if (one < Use::atomic && other < Use::atomic) return true;
  const auto signals = [](Use use) {
    return use == Use::atomic || use == Use::volatile_read ||
           use == Use::volatile_write;
  };
  return signals(one) && signals(other) && (one != Use::volatile_write || one != other);
}

inline bool is_store(Use use) {
  return use == Use::write || use == Use::volatile_write;
}

struct Access {
  static constexpr int call_bits = 19;

  Time time;  // 0 if there has been none
  std::uint32_t block;
  std::uint32_t code;    // an offset into the executable
  std::uint32_t packed;  // the thread, the use and the chain of calls

  static std::uint32_t pack(unsigned thread, Use use, unsigned calls) {
    return thread | static_cast<unsigned>(use) << 10 |
           (calls >> call_bits == 0 ? calls << 13 : 0);
  }
  unsigned thread() const { return packed & 1023; }
  Use use() const { return static_cast<Use>(packed >> 10 & 7); }
  unsigned calls() const { return packed >> 13; }
};

// Reads, and atomics, may rightly come from many threads at once. Of those we keep the
// latest, and the one before it whose thread was farthest from its successor's.
struct Cell {
  Access write, latest, other;
};

class Shadow : public Attachment {
 public:
  static Shadow& of(Allocation& allocation) {
    if (!allocation.attachment) {
      allocation.attachment = std::make_unique<Shadow>(allocation.mapped_bytes);
    }
    return static_cast<Shadow&>(*allocation.attachment);
  }

  explicit Shadow(std::size_t bytes) : bytes_(bytes), cells_(zeroed(bytes / 4)) {}

  // A cell stands for a word until a kernel touches part of one, and from then on for a
  // byte. Returns the logarithm of that size.
  int fit(std::size_t offset, std::size_t bytes) {
    if (shift_ == 2 && (offset | bytes) % 4 != 0) {
      Cells finer = zeroed(bytes_);
      for (std::size_t i = 0; i < bytes_ / 4; ++i) {
        const Cell& word = cell(i);
        if ((word.write.time | word.latest.time) != 0)
          std::fill_n(finer.get() + 4 * i, 4, word);
      }
      cells_ = std::move(finer);
      shift_ = 0;
    }
    return shift_;
  }

  bool is_word(std::size_t offset) const { return shift_ == 2 && offset % 4 == 0; }
  Cell& cell(std::size_t index) { return cells_.get()[index]; }
  Cell& cell_at(std::size_t offset) { return cell(offset >> shift_); }

  void note_host_write(std::size_t offset, std::size_t bytes) {
    from_host_.resize(bytes_);
    std::fill_n(from_host_.begin() + static_cast<std::ptrdiff_t>(offset), bytes, true);
  }
  bool written_by_host(std::size_t offset) const {
    return !from_host_.empty() && from_host_[offset];
  }

 private:
  using Cells = std::unique_ptr<Cell, void (*)(void*)>;

  // Pages from calloc cost nothing until they are touched.
  static Cells zeroed(std::size_t count) {
    Cells cells(static_cast<Cell*>(std::calloc(count + 1, sizeof(Cell))), std::free);
    if (!cells) stop("the checker is out of memory; choose a smaller size");
    return cells;
  }

  std::size_t bytes_;
  int shift_ = 2;
  Cells cells_;
  std::vector<bool> from_host_;
};

}  // namespace stepwise_cpu
