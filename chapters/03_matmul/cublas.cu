// The same product from cuBLAS, NVIDIA's library: the baseline of this chapter.
// Needs: library cublas
#include "stepwise/cublas.hpp"

#include <algorithm>

#include "matmul.hpp"

// [launch]
// cuBLAS is column-major, so it sees each of our matrices as its transpose. We ask it
// for B' * A', which is C', which we see as C. Nothing is moved.
void launch(const float* a, const float* b, float* c, Shape shape, Workspace&) {
  using namespace stepwise;
  const auto [m, n, k] = shape;
  const Index a_pitch = std::max<Index>(k, 1);  // at least 1, even for an empty matrix
  const Index b_pitch = std::max<Index>(n, 1);
  const float one = 1, zero = 0;
  check(cublasSgemm_64(cublas(), CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, b_pitch, a,
                       a_pitch, &zero, c, b_pitch));
}
// [/launch]

int main(int argc, char** argv) { return matmul::run(argc, argv, launch); }
