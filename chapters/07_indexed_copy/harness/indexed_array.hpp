// What all this chapter's operations share: an array, and a list of indices into it.
#pragma once

#include "../launchers.hpp"
#include "patterns.hpp"
#include "stepwise/element_type.hpp"
#include "stepwise/operation.hpp"

namespace indexed_copy {

enum class Repeats : char { allowed, refused };

// What the indices count: the elements of a rows x cols matrix.
struct Target {
  Index rows, cols;
  std::string name;  // such as "elements of the source"
  Repeats repeats = Repeats::allowed;
};

// The indices of a question, drawn or read, and checked before any kernel sees them.
class IndexList {
 public:
  // Adds the second file to the question, or else the list that the flags ask for.
  IndexList(Question& question, const Case& spec, Random& random,
            const Target& target) {
    const Index size = target.rows * target.cols;
    const bool needs_wide = size > Index{1} << 31;
    const bool wide = spec.text("index-bits", needs_wide ? "64" : "32") == "64";
    if (needs_wide && !wide) {
      throw InputError("--index-bits 32 cannot reach all of " + exact_text(size) +
                       " elements");
    }
    if (spec.text("order", "row") == "column" && target.rows > 1 && target.cols > 1) {
      rows_ = target.rows;
      cols_ = target.cols;
    }
    origin_ = spec.files.empty() ? pattern_of(spec) : "from a file";
    if (origin_ == "repeated" && target.repeats == Repeats::refused) {
      refuse_repeats("--pattern repeated draws indices that repeat");
    }
    if (wide) {
      wide_ = add(question, list_of<std::int64_t>(spec, random, target));
    } else {
      narrow_ = add(question, list_of<std::int32_t>(spec, random, target));
    }
  }

  void add_again(Question& question) const {
    if (wide_ != nullptr) add(question, *wide_);
    if (narrow_ != nullptr) add(question, *narrow_);
  }

  Index count() const { return wide_ != nullptr ? wide_->size() : narrow_->size(); }
  double bytes() const { return (wide_ != nullptr ? 8.0 : 4.0) * count(); }

  std::string details() const {
    return exact_text(count()) + (count() == 1 ? " index of " : " indices of ") +
           (wide_ != nullptr ? "64" : "32") + " bits, " + origin_ +
           (rows_ > 0 ? ", counting down columns" : "");
  }

  // The host's own account of where the i-th index points.
  Index offset(Index i) const {
    const Index index = wide_ != nullptr ? (*wide_)[i] : (*narrow_)[i];
    if (rows_ == 0) return index;
    const Index col = index / rows_;
    return (index - col * rows_) * cols_ + col;
  }

  // Zeros, in the shape of the list.
  template <class T>
  Matrix<T> one_for_each() const {
    return wide_ != nullptr ? zeros_like<T>(*wide_) : zeros_like<T>(*narrow_);
  }

 private:
  template <class I>
  const Matrix<I>* add(Question& question, Matrix<I> values) const {
    const Matrix<I>& list = question.input("indices", std::move(values));
    question.bundle([&list, rows = rows_, cols = cols_](const I* data) {
      return Indices<I>{data, list.size(), rows, cols};
    });
    return &list;
  }

  template <class I>
  static Matrix<I> list_of(const Case& spec, Random& random, const Target& target) {
    if (spec.files.empty())
      return draw_indices<I>(target.rows * target.cols, random, spec);
    const InputFile& file = spec.files[1];
    if (element_type_of(file) == ElementType::boolean) {
      throw InputError(
          file.path + " is a mask, not a list of indices; numpy.flatnonzero makes one");
    }
    const auto list = read_matrix<std::int64_t>(file, Empty::allowed);
    require_valid(list, file.path, target);
    Matrix<I> converted = zeros_like<I>(list);
    copy(list, converted);
    return converted;
  }

  [[noreturn]] static void refuse_repeats(const std::string& cause) {
    throw InputError(cause + ", and this step needs them all different. Repeats are " +
                     "taken by indexed_copy_scatter_last (the last value wins), " +
                     "indexed_copy_scatter_add (they add up) and indexed_copy_fill");
  }

  static void require_valid(const Matrix<std::int64_t>& list, const std::string& path,
                            const Target& target) {
    const Index size = target.rows * target.cols;
    std::vector<bool> seen(target.repeats == Repeats::refused ? size : 0);
    const auto named = [&](Index i) {
      return path + ": index " + exact_text(list[i]) + " at position " + exact_text(i);
    };
    for (Index i = 0; i < list.size(); ++i) {
      if (list[i] < 0 || list[i] >= size) {
        throw InputError(named(i) + " is outside the " + exact_text(size) + " " +
                         target.name + "; indices and positions count from 0");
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

  Index rows_ = 0, cols_ = 0;  // as in Indices
  std::string origin_;
  const Matrix<std::int32_t>* narrow_ = nullptr;  // the question owns one of these
  const Matrix<std::int64_t>* wide_ = nullptr;
};

// That of these files, which must meet in one. Drawn values are floats.
inline ElementType type_of(const Case& spec, int one, int other = 0) {
  if (spec.files.empty()) return ElementType::float32;
  return common_type(element_type_of(spec.files[one]),
                     element_type_of(spec.files[other]));
}

// That file, or else a vector for a size N and a matrix for ROWSxCOLS.
template <class T>
Matrix<T> array_of(const Case& spec, int file, const Size& size, Random& random) {
  if (!spec.files.empty()) return read_exactly<T>(spec.files[file]);
  Matrix<T> array =
      size.size() > 1 ? spec.matrix<T>(size[0], size[1]) : spec.list<T>(size[0]);
  randomize<T>(array, random, -1, 1);
  return array;
}

// Passes the latest array as a Source or a Destination.
template <template <class> class Role, class T>
const Matrix<T>& as(Question& question, const Matrix<T>& array) {
  using Pointer = decltype(Role<T>::data);
  question.bundle([&array](Pointer data) { return Role<T>{data, array.size()}; });
  return array;  // NOLINT(*-return-const-ref-from-parameter): the question owns it
}

template <class T>
void report(Question& question, const Matrix<T>& array, const IndexList& indices,
            double values_moved) {
  question.report(
      array.is_vector() ? Size{array.size()} : Size{array.rows(), array.cols()},
      traffic(indices.bytes() + values_moved * sizeof(T)),
      type_name<T>() + "s; " + indices.details());
}

inline Operation indexed_operation(const char* summary, const char* inputs,
                                   const Pose& pose) {
  Operation operation{summary, "ROWSxCOLS", inputs, {1 << 26}, {1 << 18}, pose};
  operation.flags = {
      {"pattern", "random|sequential|strided|repeated",
       "of drawn indices (default random, a permutation)", true},
      {"stride", "N", "of the strided pattern (default 32)", true},
      {"count", "N", "how many indices to draw (default: one for each)", true},
      {"index-bits", "32|64", "on the device (default 32, if that is enough)"},
      {"order", "row|column",
       "whether linear indices count along rows (default) or down columns"}};
  return operation;
}

template <template <class, class> class Signature>
Operation with_all(Operation operation, const Launchers<Signature>& launchers) {
  std::apply([&](const auto&... all) { operation.launchers = {all...}; },
             launchers.table);
  return operation;
}

}  // namespace indexed_copy
