// Function objects. They are not the standard library's, which device code cannot call.
#pragma once

namespace thrust {

#define STEPWISE_FUNCTOR(name, Result, expression)                                   \
  template <class T = void>                                                          \
  struct name {                                                                      \
    constexpr Result operator()(const T& a, const T& b) const { return expression; } \
  };                                                                                 \
  template <>                                                                        \
  struct name<void> {                                                                \
    template <class A, class B>                                                      \
    constexpr auto operator()(const A& a, const B& b) const {                        \
      return expression;                                                             \
    }                                                                                \
  };
STEPWISE_FUNCTOR(plus, T, a + b)
STEPWISE_FUNCTOR(minus, T, a - b)
STEPWISE_FUNCTOR(multiplies, T, (a * b))
STEPWISE_FUNCTOR(divides, T, a / b)
STEPWISE_FUNCTOR(modulus, T, a % b)
STEPWISE_FUNCTOR(maximum, T, a < b ? b : a)
STEPWISE_FUNCTOR(minimum, T, b < a ? b : a)
STEPWISE_FUNCTOR(equal_to, bool, a == b)
STEPWISE_FUNCTOR(not_equal_to, bool, a != b)
STEPWISE_FUNCTOR(less, bool, a < b)
STEPWISE_FUNCTOR(less_equal, bool, a <= b)
STEPWISE_FUNCTOR(greater, bool, a > b)
STEPWISE_FUNCTOR(greater_equal, bool, a >= b)
STEPWISE_FUNCTOR(logical_and, bool, (a && b))
STEPWISE_FUNCTOR(logical_or, bool, a || b)
#undef STEPWISE_FUNCTOR

template <class T>
struct negate {
  constexpr T operator()(const T& x) const { return -x; }
};

template <class T>
struct square {
  constexpr T operator()(const T& x) const { return x * x; }
};

}  // namespace thrust
