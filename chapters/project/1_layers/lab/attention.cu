// Project, milestone 1: each character collects from itself and those before it.
#include "lab/lab.hpp"
#include "lab/transformer.hpp"
#include "stepwise/block_sum.cuh"
#include "stepwise/grid.cuh"

// Keep your code in this namespace: the next milestone puts the five files together.
namespace attention {

// [answer]
//> // Your kernel goes here.
using lab::head_size;

__device__ float warp_max(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value = fmaxf(value, __shfl_xor_sync(0xffffffff, value, distance));
  return value;
}

// A block takes a row, and a warp one of its heads. The lanes first share out the keys,
// and then the 32 columns of the result.
__global__ void attend(const float* qkv, float* out, int length, int width) {
  __shared__ float all_shares[4][lab::context];
  const int lane = threadIdx.x, head = threadIdx.y, stride = 3 * width;
  const Index row = blockIdx.x;
  const int position = row % length, seen = position + 1;
  const float* query = qkv + row * stride + head * head_size;
  const float* keys = query - position * stride + width;
  const float* values = keys + width;
  float* shares = all_shares[head];

  float top = -INFINITY;
  for (int j = lane; j < seen; j += 32) {
    float dot = 0;
    for (int d = 0; d < head_size; ++d) dot += query[d] * keys[j * stride + d];
    shares[j] = dot / sqrtf(head_size);
    top = fmaxf(top, shares[j]);
  }
  top = warp_max(top);
  float total = 0;
  for (int j = lane; j < seen; j += 32) {
    shares[j] = expf(shares[j] - top);
    total += shares[j];
  }
  total = stepwise::warp_sum(total);
  __syncwarp();  // every lane is about to read the others' shares

  float sum = 0;
  for (int j = 0; j < seen; ++j) sum += shares[j] * values[j * stride + lane];
  out[row * width + head * head_size + lane] = sum / total;
}
// [/answer]

// qkv: [batch][length][3][heads][32], where the 3 are the query, the key and the value
// out: [batch][length][heads][32]
void launch(const float* qkv, float* out, Index batch, Index length, Index heads,
            Workspace&) {
  // [answer]
  //> // Launch it here.
  attend<<<batch * length, dim3(32, heads)>>>(qkv, out, length, heads * head_size);
  // [/answer]
  stepwise::check_launch();
}

}  // namespace attention

int main(int argc, char** argv) { return lab::run(argc, argv, attention::launch); }
