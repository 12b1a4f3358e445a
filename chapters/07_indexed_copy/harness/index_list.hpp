// The indices of a problem, drawn or read, and checked before any kernel sees them.
#pragma once

#include <memory>

#include "../roles.hpp"
#include "patterns.hpp"
#include "stepwise/element_type.hpp"
#include "stepwise/operation.hpp"

namespace indexed_copy {

using namespace stepwise;

enum class Repeats : char { allowed, refused };

inline const Flag order_flag{
    "order", "row|column",
    "whether linear indices count along rows (default) or down columns"};

inline std::vector<Flag> index_flags() {
  return {{"pattern", "random|sequential|strided|repeated",
           "of drawn indices (default random, a permutation)", true},
          {"stride", "N", "of the strided pattern (default 32)", true},
          {"count", "N", "how many indices to draw (default: one for each)", true},
          {"index-bits", "32|64", "on the device (default 32, if that is enough)"}};
}

class IndexList {
 public:
  // Linear indices into a rows x cols matrix.
  IndexList(Index rows, Index cols, const Flags& flags, Repeats repeats)
      : size_(rows * cols), repeats_(repeats) {
    const bool needs_wide = size_ > Index{1} << 31;
    wide_ = flags.text("index-bits", needs_wide ? "64" : "32") == "64";
    if (needs_wide && !wide_) {
      throw InputError("--index-bits 32 cannot reach all of " + exact_text(size_) +
                       " elements");
    }
    if (flags.text("order", "row") == "column" && rows > 1 && cols > 1) {
      rows_ = rows;
      cols_ = cols;
    }
  }

  void draw(Random& random, const Flags& flags) {
    origin_ = pattern_of(flags);
    if (origin_ == "repeated" && repeats_ == Repeats::refused) {
      refuse_repeats("--pattern repeated draws indices that repeat");
    }
    if (wide_) {
      wide_list_ = std::make_shared<Input<std::int64_t>>(
          "indices", draw_indices<std::int64_t>(size_, random, flags));
    } else {
      narrow_list_ = std::make_shared<Input<std::int32_t>>(
          "indices", draw_indices<std::int32_t>(size_, random, flags));
    }
  }

  // `target` names what they count, such as "elements of the source".
  void load(const InputFile& file, const std::string& target) {
    const std::string& path = file.path;
    origin_ = "from a file";
    if (element_type_of(file) == ElementType::boolean) {
      throw InputError(
          path + " is a mask, not a list of indices; numpy.flatnonzero makes one");
    }
    auto list = read_matrix<std::int64_t>(file, Empty::allowed);
    require_valid(list, path, target);
    if (wide_) {
      wide_list_ = std::make_shared<Input<std::int64_t>>("indices", std::move(list));
    } else {
      auto narrowed = zeros_like<std::int32_t>(list);
      copy(list, narrowed);
      narrow_list_ =
          std::make_shared<Input<std::int32_t>>("indices", std::move(narrowed));
    }
  }

  Index count() const {
    return wide_ ? wide_list_->host().size() : narrow_list_->host().size();
  }
  double bytes() const { return (wide_ ? 8.0 : 4.0) * count(); }

  std::string details() const {
    return exact_text(count()) + (count() == 1 ? " index of " : " indices of ") +
           (wide_ ? "64" : "32") + " bits, " + origin_ +
           (rows_ > 0 ? ", counting down columns" : "");
  }

  // The host's own account of where the i-th index points.
  Index offset(Index i) const {
    const Index index = wide_ ? wide_list_->host()[i] : narrow_list_->host()[i];
    if (rows_ == 0) return index;
    const Index col = index / rows_;
    return (index - col * rows_) * cols_ + col;
  }

  // Zeros, in the shape of the list.
  template <class T>
  Matrix<T> one_for_each() const {
    return wide_ ? zeros_like<T>(wide_list_->host())
                 : zeros_like<T>(narrow_list_->host());
  }

  AnyOperand* operand() {
    return wide_ ? static_cast<AnyOperand*>(wide_list_.get()) : narrow_list_.get();
  }

  // Calls use(Indices<I>), for the width in use.
  template <class Use>
  void on_device(Use use) {
    if (wide_) {
      use(Indices<std::int64_t>{wide_list_->device(), count(), rows_, cols_});
    } else {
      use(Indices<std::int32_t>{narrow_list_->device(), count(), rows_, cols_});
    }
  }

 private:
  [[noreturn]] static void refuse_repeats(const std::string& cause) {
    throw InputError(cause + ", and this step needs them all different. Repeats are " +
                     "taken by indexed_copy_scatter_last (the last value wins), " +
                     "indexed_copy_scatter_add (they add up) and indexed_copy_fill");
  }

  void require_valid(const Matrix<std::int64_t>& list, const std::string& path,
                     const std::string& target) const {
    std::vector<bool> seen(repeats_ == Repeats::refused ? size_ : 0);
    const auto named = [&](Index i) {
      return path + ": index " + exact_text(list[i]) + " at position " + exact_text(i);
    };
    for (Index i = 0; i < list.size(); ++i) {
      if (list[i] < 0 || list[i] >= size_) {
        throw InputError(named(i) + " is outside the " + exact_text(size_) + " " +
                         target + "; indices and positions count from 0");
      }
      if (seen.empty()) continue;
      if (seen[list[i]]) {
        const Index earlier =
            std::find(list.begin(), list.end(), list[i]) - list.begin();
        refuse_repeats(named(i) + " repeats that at position " + exact_text(earlier));
      }
      seen[list[i]] = true;
    }
  }

  Index size_;
  Repeats repeats_;
  bool wide_;
  Index rows_ = 0, cols_ = 0;  // as in Indices
  std::string origin_;
  std::shared_ptr<Input<std::int32_t>> narrow_list_;
  std::shared_ptr<Input<std::int64_t>> wide_list_;
};

}  // namespace indexed_copy
