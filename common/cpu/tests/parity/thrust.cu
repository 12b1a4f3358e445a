// Thrust on whole numbers, so that the order of the sums cannot matter.
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_ptr.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/functional.h>
#include <thrust/generate.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/random.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

#include <cstdio>
#include <iostream>
#include <iterator>
#include <vector>

using Ints = thrust::device_vector<int>;

template <class Vector>
void print(const char* name, const Vector& values) {
  std::cout << name << ":";
  for (std::size_t i = 0; i < values.size(); ++i) std::cout << ' ' << values[i];
  std::cout << '\n';
}

template <class T>
void say(const char* name, T value) {
  std::cout << name << ": " << value << '\n';
}

struct IsOdd {
  __device__ bool operator()(int x) const { return x % 2 != 0; }
};

struct Seven {
  __host__ __device__ int operator()() const { return 7; }
};

struct Die {
  __device__ int operator()(int i) const {
    thrust::default_random_engine engine(5);
    engine.discard(1000 * i);
    return thrust::uniform_int_distribution<int>(1, 6)(engine);
  }
};

__global__ void add(const int* from, thrust::device_ptr<int> to) {
  to[threadIdx.x] += thrust::maximum<int>()(from[threadIdx.x], 2);
}

Ints digits() { return std::vector<int>{3, 1, 4, 1, 5, 9, 2, 6, 5, 3}; }

void containers() {
  Ints a(3, 8);
  a[1] = 5;
  a[2] = a[1];
  a[0] += 2;
  a.push_back(1);
  a.resize(6);
  print("elements", a);
  thrust::host_vector<int> h = a;
  h[5] = 4;
  a = h;
  a.erase(a.begin() + 1, a.begin() + 3);
  print("there and back", a);
  thrust::copy(a.begin(), a.end(), std::ostream_iterator<int>(std::cout, ","));
  say(" back", a.back());
  const Ints none;
  say("empty", thrust::reduce(none.begin(), none.end(), 3));
}

void with_kernels() {
  int* raw = nullptr;
  cudaMalloc(&raw, 4 * sizeof(int));
  thrust::sequence(thrust::device, raw, raw + 4, 1, 2);
  Ints sums(4, 10);
  add<<<1, 4>>>(raw, sums.data());
  const thrust::device_ptr<int> wrapped = thrust::device_pointer_cast(raw);
  thrust::copy(sums.begin(), sums.end(), wrapped);
  add<<<1, 4>>>(thrust::raw_pointer_cast(sums.data()), wrapped);
  print("kernels", Ints(wrapped, wrapped + 4));
  say("raw", thrust::max_element(thrust::device, raw, raw + 4) - raw);
  cudaFree(raw);
}

void maps() {
  Ints a = digits(), b(10);
  thrust::transform(a.begin(), a.end(), b.begin(), thrust::negate<int>());
  thrust::transform(a.begin(), a.end(), b.begin(), b.begin(),
                    thrust::multiplies<int>());
  thrust::for_each(b.begin(), b.end(), [] __device__(int& x) { x += 100; });
  thrust::fill(b.begin(), b.begin() + 2, a[5]);
  thrust::generate(b.end() - 2, b.end(), Seven());
  print("maps", b);
  thrust::inclusive_scan(a.begin(), a.end(), b.begin(), thrust::maximum<int>());
  print("inclusive", b);
  thrust::exclusive_scan(a.begin(), a.end(), a.begin());
  print("exclusive", a);
}

void reductions() {
  const Ints a = digits();
  const thrust::counting_iterator<int> zero(0);
  const auto twos = thrust::make_constant_iterator(2000000000);
  say("sum", thrust::reduce(a.begin(), a.end()));
  say("wide sum", thrust::reduce(twos, twos + 5, 0LL));
  say("squares", thrust::transform_reduce(a.begin(), a.end(), thrust::square<int>(), 1,
                                          thrust::plus<int>()));
  say("product", thrust::inner_product(a.begin(), a.end(), zero, 0));
  say("fives", thrust::count(a.begin(), a.end(), 5));
  say("odd", thrust::count_if(zero, zero + 7, IsOdd()));
  say("least at", thrust::min_element(a.begin(), a.end()) - a.begin());
  say("most", *thrust::max_element(a.begin(), a.end()));
}

void orders() {
  Ints a = digits(), b(10);
  thrust::sequence(b.begin(), b.end());
  thrust::sort_by_key(a.begin(), a.end(), b.begin());
  print("by key", b);
  say("sorted", thrust::is_sorted(a.begin(), a.end()));
  a.erase(thrust::unique(a.begin(), a.end()), a.end());
  thrust::reverse(a.begin(), a.end());
  a.erase(thrust::remove(a.begin(), a.end(), 4), a.end());
  print("unique", a);
  b.erase(thrust::copy_if(a.begin(), a.end(), b.begin(), IsOdd()), b.end());
  thrust::sort(b.begin(), b.end());
  print("odd", b);
  a = digits();
  thrust::stable_sort(a.begin(), a.end(),
                      [] __device__(int x, int y) { return x / 3 > y / 3; });
  print("stable", a);
  a.erase(thrust::remove_if(a.begin(), a.end(), IsOdd()), a.end());
  thrust::host_vector<int> h = a;
  thrust::sort(thrust::host, h.begin(), h.end(), thrust::greater<int>());
  print("even", h);
}

void random_numbers() {
  Ints throws(12);
  const auto zero = thrust::make_counting_iterator(0);
  thrust::transform(zero, zero + 12, throws.begin(), Die());
  print("dice", throws);
  thrust::default_random_engine engine;
  thrust::uniform_real_distribution<float> real(-1, 3);
  thrust::host_vector<float> h(5);
  thrust::generate(h.begin(), h.end(), [&] { return real(engine); });
  print("reals", h);
  say("engine", engine());
}

int main() {
  containers();
  with_kernels();
  maps();
  reductions();
  orders();
  random_numbers();
}
