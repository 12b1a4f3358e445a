// The same product from cuBLAS, in FP16: the baseline of the steps that use WMMA.
// Needs: library cublas
// Baseline: tensor_cores_cublas_fp16
#include "stepwise/cublas.hpp"

#include <algorithm>

#include "tensor_cores.hpp"

// As in the matmul chapter, we ask for B' * A'. The mode keeps partial sums in FP32.
void launch(const Fp16* a, const Fp16* b, Fp16* c, Shape shape, Workspace&) {
  using namespace stepwise;
  const auto [m, n, k] = shape;
  const Index a_pitch = std::max<Index>(k, 1), b_pitch = std::max<Index>(n, 1);
  const float one = 1, zero = 0;
  check(cublasSetMathMode(cublas(), CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
  check(cublasGemmEx_64(cublas(), CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b,
                        CUDA_R_16F, b_pitch, a, CUDA_R_16F, a_pitch, &zero, c,
                        CUDA_R_16F, b_pitch, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}

int main(int argc, char** argv) { return tensor_cores::run(argc, argv, launch); }
