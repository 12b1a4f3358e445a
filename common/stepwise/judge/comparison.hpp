// Keeps the worst mismatch of a comparison, and puts it into words.
#pragma once

#include <iostream>
#include <mutex>
#include <tuple>

#include "stepwise/host/parallel.hpp"
#include "stepwise/verify.hpp"

namespace stepwise {

inline int conclude(const Verdict& verdict) {
  if (verdict.passed) {
    std::cout << "verified: " << verdict.message << '\n';
    return status::verified;
  }
  std::cerr << "wrong result: " << verdict.message << '\n';
  return status::wrong_result;
}

// A NaN is worst of all. Ties go to the earliest entry, so that the message does not
// depend on the order of the tally.
inline bool Comparison::Mismatch::worse_than(const Mismatch& other) const {
  const auto rank = [](const Mismatch& entry) {
    const bool is_nan = std::isnan(entry.difference);
    return std::tuple(is_nan, is_nan ? 0 : entry.difference, -entry.row, -entry.col);
  };
  return rank(*this) > rank(other);
}

inline bool Comparison::count_wrong(const Mismatch& mismatch) {
  const bool worst = ++wrong_ == 1 || mismatch.worse_than(worst_);
  if (worst) worst_ = mismatch;
  return worst;
}

inline void Comparison::merge(const Comparison& other) {
  if (other.wrong_ > 0 && (wrong_ == 0 || other.worst_.worse_than(worst_))) {
    worst_ = other.worst_;
  }
  compared_ += other.compared_;
  wrong_ += other.wrong_;
  largest_ = std::max(largest_, other.largest_);
}

inline Verdict Comparison::verdict() const {
  const std::string entries = std::to_string(compared_) + " entries";
  if (wrong_ == 0) {
    return {true, largest_, entries + ", largest error " + rounded_text(largest_, 2)};
  }
  return {false, std::max(worst_.difference, largest_),
          std::to_string(wrong_) + " of " + entries + " differ; the worst is at row " +
              std::to_string(worst_.row) + ", column " + std::to_string(worst_.col) +
              ": " + worst_.values};
}

inline Comparison compare_ranges(
    Index count, Index cost,
    const std::function<void(Index, Index, Comparison&)>& compare) {
  Comparison total;
  std::mutex mutex;
  parallel_ranges(count, cost, [&](Index first, Index last) {
    Comparison part;
    compare(first, last, part);
    const std::lock_guard lock(mutex);
    total.merge(part);
  });
  return total;
}

}  // namespace stepwise
