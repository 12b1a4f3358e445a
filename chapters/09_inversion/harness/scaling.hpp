// Equilibration: factors for the rows and columns that bring the largest entry of each
// between 1/2 and 1. They are powers of two, so they change no digit.
#pragma once

#include <algorithm>
#include <utility>

#include "residual.hpp"

namespace inversion {

// With R and C the diagonal matrices of the factors, the inverse of R A C is
// C^-1 X R^-1, where X is the inverse of A.
class Scaling {
 public:
  // Scales the rows and then the columns. In a matrix with zeros, that can leave
  // several rows whose only large entries share a column, and which therefore look
  // dependent. So it goes on until every row has a large entry in a column of its own,
  // or until that has taken a few seconds.
  explicit Scaling(View<const double> a) : rows_(a.rows), cols_(a.cols) {
    for (Index row = 0; row < a.rows; ++row) {
      double largest = 0;
      for (Index col = 0; col < a.cols; ++col) {
        largest = std::max(largest, std::fabs(a(row, col)));
      }
      rows_[row] = factor_for(largest);
      for (Index col = 0; col < a.cols; ++col) {
        cols_[col] = std::max(cols_[col], rows_[row] * std::fabs(a(row, col)));
      }
    }
    for (Wide& largest : cols_) largest = factor_for(largest);

    std::vector<Index> owner(a.cols, -1);
    for (Index row = 0; row < a.rows && looked_at_ < affordable_terms; ++row) {
      if (!take_free_column(a, row, owner) && !make_room(a, row, owner)) break;
    }
  }

  // What element (row, col) of A, and of its inverse, is multiplied by.
  Wide of_matrix(Index row, Index col) const { return rows_[row] * cols_[col]; }
  Wide of_inverse(Index row, Index col) const { return 1 / of_matrix(col, row); }

  // Whether its zeros alone make the matrix singular, as a row of them does.
  bool hollow() const { return hollow_; }

  // Whether the scales could mislead a search for pivots, or come near overflow.
  bool matters() const { return uneven(rows_) || uneven(cols_); }

 private:
  using Values = View<const double>;

  static Wide factor_for(Wide largest) {
    return largest == 0 ? 1 : std::ldexp(Wide{1}, -std::ilogb(largest) - 1);
  }

  static bool uneven(const std::vector<Wide>& factors) {
    if (factors.empty()) return false;
    const auto [least, most] = std::minmax_element(factors.begin(), factors.end());
    return *most > 256 * *least || *most > 0x1p256 || *least < 0x1p-256;
  }

  Wide size(Values a, Index row, Index col) const {
    return std::fabs(a(row, col)) * of_matrix(row, col);
  }

  bool take_free_column(Values a, Index row, std::vector<Index>& owner) const {
    for (Index col = 0; col < a.cols; ++col) {
      if (owner[col] >= 0 || size(a, row, col) < 0.5) continue;
      owner[col] = row;
      return true;
    }
    return false;
  }

  // A step of the Hungarian method. It grows a crowd of rows that compete for too few
  // columns, and raises them against those columns until another comes within reach.
  // Returns false if none ever does: then zeros alone make the matrix singular.
  bool make_room(Values a, Index newcomer, std::vector<Index>& owner) {
    struct Column {
      Wide largest = 0;  // of the crowd's entries in it
      Index via = -1;    // the column whose owner has that entry, or -1: the newcomer
      bool crowded = false;
    };
    std::vector<Column> columns(a.cols);
    const auto row_at = [&](Index col) { return col < 0 ? newcomer : owner[col]; };
    const auto appeal = [&](Index col) {
      const bool at_hand = owner[col] < 0 && columns[col].largest >= 0.5;
      return at_hand ? 1 : columns[col].largest;
    };
    Index last = -1;
    do {
      looked_at_ += a.cols;
      Index next = -1;
      for (Index col = 0; col < a.cols; ++col) {
        if (columns[col].crowded) continue;
        const Wide entry = size(a, row_at(last), col);
        if (entry > columns[col].largest) columns[col] = {entry, last};
        if (next < 0 || appeal(col) > appeal(next)) next = col;
      }
      const Wide raise = factor_for(columns[next].largest);
      hollow_ = columns[next].largest == 0;
      if (hollow_ || rows_[newcomer] * raise > 0x1p4000L) return false;
      rows_[newcomer] *= raise;
      for (Index col = 0; col < a.cols && raise > 1; ++col) {
        columns[col].largest *= raise;
        if (!columns[col].crowded) continue;
        rows_[owner[col]] *= raise;
        cols_[col] /= raise;
      }
      columns[next].crowded = true;
      last = next;
    } while (owner[last] >= 0);
    for (; last >= 0; last = columns[last].via) owner[last] = row_at(columns[last].via);
    return true;
  }

  std::vector<Wide> rows_, cols_;
  bool hollow_ = false;
  Index looked_at_ = 0;  // entries, by make_room
};

}  // namespace inversion
