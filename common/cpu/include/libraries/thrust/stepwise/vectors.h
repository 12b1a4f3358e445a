// The two containers. Assigning one to the other copies between the memories.
#pragma once

#include <new>

#include "algorithms.h"

namespace thrust {

template <class T>
class device_vector {
 public:
  using value_type = T;
  using size_type = std::size_t;
  using iterator = device_ptr<T>;
  using const_iterator = device_ptr<const T>;

  device_vector() = default;
  explicit device_vector(size_type count, const T& value = T()) {
    resize(count, value);
  }
  template <class It, class = typename std::iterator_traits<It>::reference>
  device_vector(It first, It last) {
    assign(first, last);
  }
  device_vector(std::initializer_list<T> list) { assign(list.begin(), list.end()); }
  template <class U>
  device_vector(const std::vector<U>& other) {
    assign(other.begin(), other.end());
  }
  device_vector(const device_vector& other) { assign(other.begin(), other.end()); }
  device_vector(device_vector&& other) noexcept { swap(other); }
  ~device_vector() {
    if (data_ != nullptr) cudaFree(data_);
  }

  // Assignment keeps the memory if it can, because a kernel may have its address.
  template <class U>
  device_vector& operator=(const std::vector<U>& other) {
    return assign(other.begin(), other.end()), *this;
  }
  device_vector& operator=(const device_vector& other) {
    return assign(other.begin(), other.end()), *this;
  }
  device_vector& operator=(device_vector&& other) noexcept {
    return swap(other), *this;
  }

  template <class It, class = typename std::iterator_traits<It>::reference>
  void assign(It first, It last) {
    clear();
    reserve(std::distance(first, last));
    if (first != last) size_ = thrust::copy(first, last, begin()) - begin();
  }
  void reserve(size_type count) {
    if (count <= capacity_) return;
    device_vector larger;
    if (count > size_type(-1) / sizeof(T) ||
        cudaMalloc(&larger.data_, count * sizeof(T)) != cudaSuccess)
      throw std::bad_alloc();
    larger.capacity_ = count;
    larger.assign(begin(), end());
    swap(larger);
  }
  void resize(size_type count, const T& value = T()) {
    if (count > capacity_) reserve(std::max(count, 2 * size_));
    if (count > size_) thrust::fill(end(), begin() + count, value);
    size_ = count;
  }
  iterator erase(iterator first, iterator last) {
    return size_ = thrust::copy(last, end(), first) - begin(), first;
  }
  void push_back(const T& value) { resize(size_ + 1, value); }
  void clear() { size_ = 0; }
  void swap(device_vector& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  size_type size() const { return size_; }
  bool empty() const { return size_ == 0; }
  iterator data() { return iterator(data_); }
  iterator begin() { return data(); }
  iterator end() { return data() + size_; }
  const_iterator data() const { return const_iterator(data_); }
  const_iterator begin() const { return data(); }
  const_iterator end() const { return data() + size_; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  auto operator[](size_type i) { return data()[i]; }
  auto operator[](size_type i) const { return data()[i]; }
  auto front() { return *begin(); }
  auto front() const { return *begin(); }
  auto back() { return end()[-1]; }
  auto back() const { return end()[-1]; }

 private:
  T* data_ = nullptr;
  size_type size_ = 0, capacity_ = 0;
};

template <class T>
struct host_vector : std::vector<T> {
  using std::vector<T>::vector;
  host_vector() = default;
  host_vector(const std::vector<T>& other) : std::vector<T>(other) {}
  template <class U>
  host_vector(const device_vector<U>& other) : std::vector<T>(other.size()) {
    thrust::copy(other.begin(), other.end(), this->begin());
  }
};

}  // namespace thrust
