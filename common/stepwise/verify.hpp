// Compares a result with what it should be, and says where they differ.
#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "stepwise/matrix.hpp"

namespace stepwise {

struct Verdict {
  bool passed = false;
  double error = 0;     // usually the largest absolute difference; NaN if unknown
  std::string message;  // what was compared, or what is wrong and where
  std::string warning;  // about a result that passed
  bool could_hide_a_term = false;  // it passed, but a lost term might have too
  std::vector<std::pair<std::string, double>> figures;  // further measures, by name

  Verdict() = default;
  Verdict(bool passed, double error, std::string message)
      : passed(passed), error(error), message(std::move(message)) {}

  static Verdict failure(std::string message) {
    return {false, std::numeric_limits<double>::quiet_NaN(), std::move(message)};
  }
};

// For whole programs: prints the verdict, and returns the exit status.
inline int conclude(const Verdict& verdict);

// Tallies the entries of a result, one at a time.
class Comparison {
 public:
  // [add]
  // Integers must be equal. A NaN or an infinity passes only where one is expected.
  template <class T, class Reference>
  void add(Index row, Index col, T got, Reference expected, double allowed) {
    ++compared_;
    if (got == expected || (std::isnan(got) && std::isnan(expected))) return;
    const auto difference =
        static_cast<double>(std::fabs(static_cast<long double>(got) - expected));
    if (std::is_floating_point_v<T> && std::isfinite(difference) &&
        difference <= allowed) {
      largest_ = std::max(largest_, difference);
    } else if (count_wrong({row, col, difference, {}})) {
      worst_.values = "got " + exact_text(got) + ", expected " +
                      exact_text(static_cast<T>(expected));
      if (allowed > 0) worst_.values += " within " + rounded_text(allowed, 2);
    }
  }
  // [/add]

  void merge(const Comparison& other);
  Verdict verdict() const;

 private:
  struct Mismatch {
    Index row = 0;
    Index col = 0;
    double difference = 0;
    std::string values;

    bool worse_than(const Mismatch& other) const;
  };

  // Returns whether this is the worst so far.
  bool count_wrong(const Mismatch& mismatch);

  Index compared_ = 0;
  Index wrong_ = 0;
  double largest_ = 0;
  Mismatch worst_;
};

// Calls compare(first, last, comparison) on ranges that cover [0, count), in parallel.
inline Comparison compare_ranges(
    Index count, Index cost,
    const std::function<void(Index, Index, Comparison&)>& compare);

// Each entry must be exactly expected(row, col), which takes about `cost` operations.
template <class T, class Expected>
Verdict verify_each(const Matrix<T>& got, Index cost, Expected expected) {
  if (got.size() == 0) return Comparison().verdict();
  const auto compare_range = [&](Index first, Index last, Comparison& part) {
    for (Index i = first, row = i / got.cols(), col = i % got.cols(); i < last; ++i) {
      part.add(row, col, got[i], expected(row, col), 0);
      if (++col == got.cols()) col = 0, ++row;
    }
  };
  return compare_ranges(got.size(), cost, compare_range).verdict();
}

// An entry may differ by absolute + relative * |expected|.
struct Tolerance {
  double relative = 0;
  double absolute = 0;
};

constexpr Tolerance exactly{};

// A few units in the last place, and so nothing for integers. There is no absolute
// part, which would accept zero for any small answer.
template <class T>
constexpr Tolerance last_places{4.0 * std::numeric_limits<T>::epsilon()};

template <class Got, class Expected>
Verdict verify(View<Got> got, View<Expected> expected,
               Tolerance tolerance = last_places<Got>) {
  if (got.rows != expected.rows || got.cols != expected.cols) {
    return Verdict::failure("the shape is " + shape_text(got.rows, got.cols) +
                            ", expected " + shape_text(expected.rows, expected.cols));
  }
  if (got.rows * got.cols > 0 && (got.data == nullptr || expected.data == nullptr)) {
    return Verdict::failure("a matrix to compare is a null pointer");
  }
  Comparison comparison;
  for (Index row = 0; row < got.rows; ++row) {
    for (Index col = 0; col < got.cols; ++col) {
      const double size = std::fabs(static_cast<double>(expected(row, col)));
      comparison.add(row, col, got(row, col), expected(row, col),
                     tolerance.absolute + tolerance.relative * size);
    }
  }
  return comparison.verdict();
}

template <class Got, class Expected>
Verdict verify(const Matrix<Got>& got, const Matrix<Expected>& expected,
               Tolerance tolerance = last_places<Got>) {
  return verify(got.view(), expected.view(), tolerance);
}

template <class Got, class Expected>
Verdict verify(const std::vector<Got>& got, const std::vector<Expected>& expected,
               Tolerance tolerance = last_places<Got>) {
  return verify(
      View<const Got>{got.data(), static_cast<Index>(got.size()), 1},
      View<const Expected>{expected.data(), static_cast<Index>(expected.size()), 1},
      tolerance);
}

}  // namespace stepwise

#include "stepwise/judge/comparison.hpp"
