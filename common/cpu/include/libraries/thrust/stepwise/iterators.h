// device_ptr, the proxy that it points to, and the iterators that need no memory.
#pragma once

#include <iterator>
#include <optional>

#include "task.h"

namespace thrust {
namespace detail {

// All that a random-access iterator does with its position.
template <class Self, class Position, class Value, class Reference = Value>
struct Stepping {
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = std::ptrdiff_t;
  using value_type = std::remove_cv_t<Value>;
  using reference = Reference;
  using pointer = void;

  Self& operator+=(difference_type n) { return at += n, static_cast<Self&>(*this); }
  Self& operator-=(difference_type n) { return *this += -n; }
  Self& operator++() { return *this += 1; }
  Self& operator--() { return *this -= 1; }
  Self operator++(int) { return ++*this - 1; }
  Self operator--(int) { return --*this + 1; }
  Reference operator[](difference_type n) const {
    return *(static_cast<const Self&>(*this) + n);
  }
  friend Self operator+(Self i, difference_type n) { return i += n; }
  friend Self operator+(difference_type n, Self i) { return i += n; }
  friend Self operator-(Self i, difference_type n) { return i -= n; }
  friend difference_type operator-(Self a, Self b) {
    return a < b ? -(b - a) : static_cast<difference_type>(a.at - b.at);
  }
  friend bool operator==(Self a, Self b) { return a.at == b.at; }
  friend bool operator!=(Self a, Self b) { return a.at != b.at; }
  friend bool operator<(Self a, Self b) { return a.at < b.at; }
  friend bool operator>(Self a, Self b) { return b < a; }
  friend bool operator<=(Self a, Self b) { return !(b < a); }
  friend bool operator>=(Self a, Self b) { return !(a < b); }

  Position at{};
};

}  // namespace detail

template <class T>
struct device_ptr;

// One element. Each use of it by the host is a copy that waits, as on a card.
template <class T>
struct device_reference {
  using value_type = std::remove_cv_t<T>;

  operator value_type() const {
    if (detail::on_device()) return *at;
    std::optional<value_type> value;
    detail::run_task(STEPWISE_THRUST_CALL("device_reference"), {at},
                     [&] { value = value_type(*at); });
    return *value;
  }
  device_reference& operator=(const value_type& value) {
    if (detail::on_device()) return *at = value, *this;
    const value_type own = value;  // read on the host's turn
    detail::run_task(STEPWISE_THRUST_CALL("device_reference"), {at},
                     [&] { *at = own; });
    return *this;
  }
  device_reference& operator=(const device_reference& other) {
    return *this = value_type(other);
  }
  device_reference& operator+=(value_type x) { return *this = value_type(*this) + x; }
  device_reference& operator-=(value_type x) { return *this = value_type(*this) - x; }
  device_reference& operator*=(value_type x) { return *this = value_type(*this) * x; }
  device_reference& operator/=(value_type x) { return *this = value_type(*this) / x; }
  device_reference& operator++() { return *this += 1; }
  value_type operator++(int) { return ++*this - 1; }
  device_ptr<T> operator&() const { return device_ptr<T>(at); }

  // Not trivial, so that passing an element to printf is an error, as with nvcc.
  device_reference(const device_reference& other) : at(other.at) {}
  explicit device_reference(T* address) : at(address) {}

  T* at;
};

template <class T>
struct device_ptr : detail::Stepping<device_ptr<T>, T*, T, device_reference<T>> {
  device_ptr(std::nullptr_t = nullptr) {}
  explicit device_ptr(T* raw) { this->at = raw; }
  template <class U, class = std::enable_if_t<std::is_convertible_v<U*, T*>>>
  device_ptr(device_ptr<U> other) : device_ptr(other.at) {}
  device_reference<T> operator*() const { return device_reference<T>(this->at); }
  T* get() const { return this->at; }
};

template <class T>
struct counting_iterator : detail::Stepping<counting_iterator<T>, T, T> {
  explicit counting_iterator(T first = {}) { this->at = first; }
  T operator*() const { return this->at; }
};

template <class T>
struct constant_iterator : detail::Stepping<constant_iterator<T>, std::ptrdiff_t, T> {
  explicit constant_iterator(T constant = {}) : value(constant) {}
  T operator*() const { return value; }
  T value;
};

// clang-format off
template <class T> auto device_pointer_cast(T* raw) { return device_ptr<T>(raw); }
template <class T> T* raw_pointer_cast(device_ptr<T> pointer) { return pointer.at; }
template <class T> T* raw_pointer_cast(T* pointer) { return pointer; }
template <class T> auto make_counting_iterator(T x) { return counting_iterator<T>(x); }
template <class T> auto make_constant_iterator(T x) { return constant_iterator<T>(x); }
// clang-format on
using std::distance;

}  // namespace thrust
