// Judges a matrix product against a reference of higher precision.
#pragma once

#include "stepwise/matrix.hpp"
#include "stepwise/verify.hpp"

namespace stepwise {

// About two seconds of one core.
constexpr double affordable_terms = 0x1p31;

// Where the arithmetic falls short of T's, as a tensor core's may. By default nowhere.
struct Shortfall {
  double roundoff = 0;        // of the result's type, relative to an entry
  double underflow = 0;       // and for its tiniest values, absolute
  double largest = INFINITY;  // an entry beyond this may be infinite
  double truncation = 0;      // lost with each term, relative to the partial sum
};

// Is c the product of a and b, as closely as arithmetic in T (float or double) allows?
// A product of up to `exhaustive_terms` terms is recomputed whole. Of a larger one,
// random projections screen every entry, and the rows and columns that they suspect
// most are recomputed, with some more drawn at random.
template <class T>
Verdict verify_product(const Matrix<T>& a, const Matrix<T>& b, const Matrix<T>& c,
                       double exhaustive_terms = affordable_terms,
                       const Shortfall& shortfall = {});

}  // namespace stepwise

#include "stepwise/judge/product_check.hpp"
