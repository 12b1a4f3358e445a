// The problems that change a destination in place, at a list of indices.
#pragma once

#include "indexed_array.hpp"

namespace indexed_copy {

template <class T>
class Update : public ProblemOf<T> {
 public:
  Update(Matrix<T> destination, IndexList indices)
      : destination_("destination", std::move(destination)),
        indices_(std::move(indices)) {}

  Size size() const override { return size_of(destination_.before()); }
  std::string details() const override { return details_of<T>(indices_); }

 protected:
  const Operand<T>& result() const override { return destination_; }
  Destination<T> to() { return {destination_.device(), destination_.before().size()}; }

  // Replays the list in order on the host, each core keeping to its own elements. A
  // State starts from an element's old value, and update(state, i) applies the i-th
  // index.
  template <class State, class Apply, class Compare>
  Verdict replay(Apply update, Compare compare) const {
    const Matrix<T>& before = destination_.before();
    const auto compare_range = [&](Index first, Index last, Comparison& tally) {
      std::vector<State> states(before.begin() + first, before.begin() + last);
      for (Index i = 0, count = indices_.count(); i < count; ++i) {
        const Index offset = indices_.offset(i);
        if (offset >= first && offset < last) update(states[offset - first], i);
      }
      for (Index j = first; j < last; ++j) {
        compare(tally, j / before.cols(), j % before.cols(), states[j - first]);
      }
    };
    return compare_ranges(before.size(), 20, compare_range).verdict();
  }

  // For operations in which the i-th index assigns value_of(i).
  template <class ValueOf>
  Verdict judge_assignments(const Matrix<T>& got, ValueOf value_of) const {
    return replay<T>([&](T& element, Index i) { element = value_of(i); },
                     [&](Comparison& tally, Index row, Index col, T element) {
                       tally.add(row, col, got(row, col), element, 0);
                     });
  }

  InPlace<T> destination_;
  IndexList indices_;
};

}  // namespace indexed_copy
