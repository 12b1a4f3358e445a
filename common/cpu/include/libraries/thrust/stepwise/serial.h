// Each algorithm as one thread runs it. Most are the standard library's.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "functors.h"
#include "task.h"

namespace thrust::detail::serial {

using std::copy_if, std::count, std::count_if, std::is_sorted, std::max_element,
    std::min_element, std::remove, std::remove_if, std::reverse, std::stable_sort,
    std::transform, std::unique, std::inclusive_scan, std::exclusive_scan;

template <class It>
using Value = typename std::iterator_traits<It>::value_type;

// std::copy and std::fill may call memmove and memset, which the checker cannot see.
template <class In, class Out>
Out copy(In first, In last, Out out) {
  for (; first != last; ++first, ++out) *out = *first;
  return out;
}

template <class It, class T>
void fill(It first, It last, T value) {
  for (; first != last; ++first) *first = value;
}

template <class It, class T = Value<It>>
void sequence(It first, It last, T start = 0, T step = 1) {
  for (std::ptrdiff_t i = 0; first != last; ++first) *first = start + step * T(i++);
}

// Each thread of a card has its own copy of the generator, so no state passes on.
template <class It, class Make>
void generate(It first, It last, Make make) {
  for (; first != last; ++first) *first = on_device() ? Make(make)() : make();
}

template <class It, class Visit>
It for_each(It first, It last, Visit visit) {
  return std::for_each(first, last, visit), last;
}

// A tree, as on a card: a running sum of floats would stop growing at 2^24.
template <class T, class Join, class Get>
T fold(std::ptrdiff_t first, std::ptrdiff_t count, Join& join, const Get& get) {
  if (count == 1) return get(first);
  const T left = fold<T>(first, count / 2, join, get);
  const T right = fold<T>(first + count / 2, count - count / 2, join, get);
  return join(left, right);
}

template <class It, class Map, class T, class Join>
T transform_reduce(It first, It last, Map map, T start, Join join) {
  if (first == last) return start;
  return join(start,
              fold<T>(0, last - first, join, [&](auto i) { return map(first[i]); }));
}

template <class It, class T = Value<It>, class Join = plus<T>>
T reduce(It first, It last, T start = {}, Join join = {}) {
  return serial::transform_reduce(
      first, last, [](Value<It> x) { return x; }, start, join);
}

template <class A, class B, class T, class Join = plus<T>, class Map = multiplies<T>>
T inner_product(A a, A last, B b, T start, Join join = {}, Map map = {}) {
  if (a == last) return start;
  return join(start,
              fold<T>(0, last - a, join, [&](auto i) { return map(a[i], b[i]); }));
}

template <class In, class Out>
Out exclusive_scan(In first, In last, Out out) {
  return std::exclusive_scan(first, last, out, Value<In>{});
}

// A card's sorts happen to be stable, so equal keys come out as they do there.
template <class It, class Less = less<>>
void sort(It first, It last, Less before = {}) {
  std::stable_sort(first, last, before);
}

template <class Keys, class Values, class Less = less<>>
void sort_by_key(Keys keys, Keys last, Values values, Less before = {}) {
  std::vector<std::pair<Value<Keys>, Value<Values>>> pairs;
  for (std::ptrdiff_t i = 0; i < last - keys; ++i)
    pairs.emplace_back(keys[i], values[i]);
  std::stable_sort(pairs.begin(), pairs.end(), [&](const auto& a, const auto& b) {
    return before(a.first, b.first);
  });
  for (const auto& pair : pairs) *keys++ = pair.first, *values++ = pair.second;
}

}  // namespace thrust::detail::serial
