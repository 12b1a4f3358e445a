// WMMA for 16 x 16 x 16, on FP16 or BF16. Each lane loads and stores its own elements,
// so that the checker sees them.
#pragma once
#pragma GCC system_header

#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "stepwise_cpu/fragments.h"
#include "stepwise_cpu/sync.h"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

template <class Use, int m, int n, int k, class T, class Layout = void>
struct fragment {
  static_assert(m == 16 && n == 16 && k == 16,
                "the CPU backend supports only fragments of 16 x 16 x 16");
  static_assert(
      std::is_same_v<T, __half> ||
          std::is_same_v<T, std::conditional_t<std::is_same_v<Use, accumulator>, float,
                                               __nv_bfloat16>>,
      "the CPU backend supports only FP16 and BF16 fragments, and float sums");
  static_assert(STEPWISE_ARCH >= 80 || !std::is_same_v<T, __nv_bfloat16>,
                "BF16 fragments need a newer GPU; add -arch=sm_80");
  using element_type = T;
  static constexpr int num_elements = stepwise_cpu::per_lane;
  T x[num_elements];
};

template <class Use, class T, class Layout = void>
using square = fragment<Use, 16, 16, 16, T, Layout>;

__device__ STEPWISE_INLINE std::size_t offset_of(int lane, int i, std::size_t pitch,
                                                 layout_t layout) {
  const int row = stepwise_cpu::fragment_row(lane, i);
  const int col = stepwise_cpu::fragment_col(lane, i);
  return layout == mem_row_major ? row * pitch + col : col * pitch + row;
}

template <class Use, class T, class Layout, class Value>
__device__ STEPWISE_INLINE void fill_fragment(square<Use, T, Layout>& to, Value value) {
  for (T& element : to.x) element = value;
}

template <class Use, class T, class Layout>
__device__ STEPWISE_INLINE void load_matrix_sync(
    square<Use, T, Layout>& to, const T* from, unsigned pitch,
    layout_t layout = std::is_same_v<Layout, col_major> ? mem_col_major
                                                        : mem_row_major) {
  const int lane = stepwise_cpu::begin_fragment_access(from, pitch * sizeof(T));
  for (int i = 0; i < to.num_elements; ++i)
    to.x[i] = from[offset_of(lane, i, pitch, layout)];
  stepwise_cpu::end_fragment_access();
}

template <class T>
__device__ STEPWISE_INLINE void store_matrix_sync(T* to,
                                                  const square<accumulator, T>& from,
                                                  unsigned pitch, layout_t layout) {
  const int lane = stepwise_cpu::begin_fragment_access(to, pitch * sizeof(T));
  for (int i = 0; i < from.num_elements; ++i)
    to[offset_of(lane, i, pitch, layout)] = from.x[i];
  stepwise_cpu::end_fragment_access();
}

template <class Sum, class T, class LayoutA, class LayoutB, class Addend>
__device__ STEPWISE_INLINE void mma_sync(square<accumulator, Sum>& result,
                                         const square<matrix_a, T, LayoutA>& a,
                                         const square<matrix_b, T, LayoutB>& b,
                                         const square<accumulator, Addend>& addend) {
  stepwise_cpu::LaneShare mine;
  for (int i = 0; i < result.num_elements; ++i) {
    mine.a[i] = a.x[i];
    mine.b[i] = b.x[i];
    mine.sums[i] = addend.x[i];
  }
  stepwise_cpu::multiply_fragments(mine);
  for (int i = 0; i < result.num_elements; ++i) result.x[i] = mine.sums[i];
}

}  // namespace nvcuda::wmma
