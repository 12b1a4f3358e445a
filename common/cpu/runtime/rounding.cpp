#include "stepwise_cpu/rounding.h"

#include <cfenv>
#include <cmath>

#include "stepwise_cpu/saturated.h"

using stepwise_cpu::saturated;

// The host's own arithmetic can round in each direction. The operands and the result
// are volatile, or the compiler could move the operation past a change of direction.
#define DEFINE_DIRECTED(Result, function, parameters, value, direction) \
  Result function parameters {                                          \
    std::fesetround(direction);                                         \
    const volatile auto result = static_cast<Result>(value);            \
    std::fesetround(FE_TONEAREST);                                      \
    return result;                                                      \
  }

#define DEFINE_ROUNDED(Result, function, count, T, value)                           \
  Result function##_rn STEPWISE_TAKES_##count(T) {                                  \
    return static_cast<Result>(value);                                              \
  }                                                                                 \
  DEFINE_DIRECTED(Result, function##_rz, STEPWISE_TAKES_##count(volatile T), value, \
                  FE_TOWARDZERO)                                                    \
  DEFINE_DIRECTED(Result, function##_rd, STEPWISE_TAKES_##count(volatile T), value, \
                  FE_DOWNWARD)                                                      \
  DEFINE_DIRECTED(Result, function##_ru, STEPWISE_TAKES_##count(volatile T), value, \
                  FE_UPWARD)
STEPWISE_ROUNDED(DEFINE_ROUNDED)

#define DEFINE_TO_INTEGER(Result, function, T)                               \
  Result function##_rn(T x) { return saturated<Result>(std::nearbyint(x)); } \
  Result function##_rz(T x) { return saturated<Result>(std::trunc(x)); }     \
  Result function##_rd(T x) { return saturated<Result>(std::floor(x)); }     \
  Result function##_ru(T x) { return saturated<Result>(std::ceil(x)); }
STEPWISE_TO_INTEGERS(DEFINE_TO_INTEGER)
