// The questions that change a destination in place, at a list of indices.
#pragma once

#include "indexed_array.hpp"

namespace indexed_copy {

template <class T>
struct Update {
  const Matrix<T>&before, &after;
  IndexList indices;

  // Replays the list in order on the host, each core keeping to its own elements. A
  // State starts from an element's old value, and apply(state, i) takes the i-th index.
  template <class State, class Apply, class Compare>
  Verdict replay(Apply apply, Compare compare) const {
    const auto compare_range = [&](Index first, Index last, Comparison& tally) {
      std::vector<State> states(before.begin() + first, before.begin() + last);
      for (Index i = 0, count = indices.count(); i < count; ++i) {
        const Index offset = indices.offset(i);
        if (offset >= first && offset < last) apply(states[offset - first], i);
      }
      for (Index j = first; j < last; ++j) {
        compare(tally, j / before.cols(), j % before.cols(), states[j - first]);
      }
    };
    return compare_ranges(before.size(), 20, compare_range).verdict();
  }

  // For operations in which the i-th index assigns value_of(i).
  template <class ValueOf>
  Verdict judge_assignments(ValueOf value_of) const {
    return replay<T>([&](T& element, Index i) { element = value_of(i); },
                     [&](Comparison& tally, Index row, Index col, T element) {
                       tally.add(row, col, after(row, col), element, 0);
                     });
  }
};

template <class T>
const Matrix<T>& add_destination(Question& question, const Matrix<T>& before) {
  return as<Destination>(question, question.update("destination", before));
}

template <class T>
const Matrix<T>& add_values(Question& question, Matrix<T> values) {
  return as<Source>(question, question.input("values", std::move(values)));
}

// Adds the destination and the indices.
template <class T>
Update<T> update_of(Question& question, const Case& spec, Random& random,
                    Matrix<T> destination, Repeats repeats) {
  const Matrix<T>& before = question.keep(std::move(destination));
  const Matrix<T>& after = add_destination(question, before);
  question.result(after);
  const Target target{before.rows(), before.cols(), "elements of the destination",
                      repeats};
  return {before, after, IndexList(question, spec, random, target)};
}

// Two lists pair up whichever way they are written. Matrices must have one shape.
template <class T>
Matrix<T> values_for(const IndexList& indices, const Case& spec, Random& random) {
  Matrix<T> values = array_of<T>(spec, 2, {indices.count()}, random);
  if (spec.files.empty()) return values;
  const auto list = indices.one_for_each<char>();
  const bool lists = list.is_list() && values.is_list();
  if (lists ? list.size() == values.size() : list.shape() == values.shape())
    return values;
  throw InputError(
      "each index needs one value, but " + spec.files[1].path + " is " + list.shape() +
      " and " + spec.files[2].path + " is " + values.shape() +
      (values.size() == 1 ? "; indexed_copy_fill writes one value at every index"
                          : ""));
}

template <Repeats repeats>
void pose_scatter(Question& question, const Case& spec, Random& random) {
  with_type(type_of(spec, 0, 2), [&](auto zero) {
    using T = decltype(zero);
    const Update<T> update = update_of(
        question, spec, random, array_of<T>(spec, 0, spec.size, random), repeats);
    const auto& values =
        add_values(question, values_for<T>(update.indices, spec, random));
    question.check([update, &values] {
      return update.judge_assignments([&](Index i) { return values[i]; });
    });
    report(question, update.before, update.indices, 2.0 * values.size());
  });
}

constexpr const char* scatter_inputs = "DESTINATION,INDICES,VALUES";

}  // namespace indexed_copy
