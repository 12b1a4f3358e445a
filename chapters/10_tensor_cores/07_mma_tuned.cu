// As far as mma goes: a tile twice as wide, fragments that are loaded a step ahead, and
// results that leave in whole cache lines.
// Needs: sm_80, GPU only
#include <cuda_pipeline.h>

#include "kernels/bands.cuh"
#include "kernels/mma.cuh"
#include "kernels/padding.cuh"
#include "kernels/strip.cuh"

using Tile = Slabs<Bf16, 256>;
constexpr int warps_across = Tile::cols / box_side;
constexpr int threads = 2 * warps_across * 32;  // each warp has a box of A and one of B
constexpr int strips = box_side / 16, per_row = box_side / chunk;
using Patch = Strip<box_side>[strips];

__device__ void start_copy(Box<Bf16>& box, const Bf16* corner, Index pitch) {
  const int col = threadIdx.x % per_row * chunk;
  for (int first = 0; first < box_side; first += threads / per_row) {
    const int row = first + threadIdx.x / per_row;
    __pipeline_memcpy_async(&box.at(row, col), &corner[row * pitch + col], 16);
  }
}

__device__ void fetch(Tile& slabs, Dense<const Bf16> a, Dense<const Bf16> b,
                      stepwise::Corner corner, Index k) {
  for (int i = 0; i < 2 && k < a.cols; ++i) {
    start_copy(slabs.a[i], &a.at(corner.row + i * box_side, k), a.pitch);
  }
  for (int j = 0; j < warps_across && k < a.cols; ++j) {
    start_copy(slabs.b[j], &b.at(k, corner.col + j * box_side), b.pitch);
  }
  __pipeline_commit();  // even an empty batch, to keep the count in step
}

// [fragments]
// What a warp takes from its boxes for 16 values of k.
struct Fragments {
  Fragment left[strips], right[strips];

  __device__ Fragments(Box<Bf16>& a, Box<Bf16>& b, int k) {
    for (int i = 0; i < strips; ++i) left[i] = load_a(a, 16 * i, k);
    for (int j = 0; j < strips; ++j) right[j] = load_b(b, k, 16 * j);
  }

  __device__ void multiply_into(Patch& patch) const {
#pragma unroll
    for (int j = 0; j < 2 * strips; ++j) {
      for (int i = 0; i < strips; ++i) {
        mma(&patch[i].sums[4 * j], left[i].quarters, &right[j / 2].quarters[j % 2 * 2]);
      }
    }
  }
};
// [/fragments]

// [store]
// The warp rounds its patch into a box, and stores that a chunk to a lane.
__device__ void store(const Patch& patch, Box<Bf16>& box, Dense<Bf16> c, Index top,
                      Index left) {
#pragma unroll
  for (int i = 0; i < strips; ++i) {
    patch[i].for_each_pair(0, box_side, [&](int row, int col, float x, float y) {
      store_pair(box.at(16 * i + row, col), x, y);
    });
  }
  __syncwarp();  // a lane reads what others stored
  const int lane = threadIdx.x % 32, col = lane % per_row * chunk;
  for (int first = 0; first < box_side; first += 32 / per_row) {
    const int row = first + lane / per_row;
    reinterpret_cast<uint4&>(c.at(top + row, left + col)) =
        reinterpret_cast<uint4&>(box.at(row, col));
  }
}
// [/store]

// [kernel]
template <int stages>
__global__ void __launch_bounds__(threads, 1)
    mma_tuned(Dense<const Bf16> a, Dense<const Bf16> b, Dense<Bf16> c, Bands bands) {
  extern __shared__ Tile ring[];
  const stepwise::Corner corner = bands.corner(blockIdx.x);
  const int warp = threadIdx.x / 32;
  const int down = warp / warps_across, across = warp % warps_across;
  Patch patch;

  for (int stage = 0; stage < stages - 1; ++stage) {
    fetch(ring[stage], a, b, corner, stage * Tile::depth);
  }
  __pipeline_wait_prior(stages - 2);
  __syncthreads();  // the first slabs have landed

  int current = 0, spare = stages - 1;
  Fragments values(ring[0].a[down], ring[0].b[across], 0);
  for (Index first = 0; first < a.cols; first += Tile::depth) {
#pragma unroll
    for (int k = 16; k <= Tile::depth; k += 16) {
      if (k == Tile::depth) {  // this slab's last values are already in registers
        __pipeline_wait_prior(stages - 2);
        __syncthreads();  // the next slabs have landed, and nobody still reads these
        spare = current;
        if (first + k < a.cols) current = current + 1 < stages ? current + 1 : 0;
      }
      Tile& slabs = ring[current];
      const Fragments next(slabs.a[down], slabs.b[across], k % Tile::depth);
      if (k == 16) fetch(ring[spare], a, b, corner, first + (stages - 1) * Tile::depth);
      values.multiply_into(patch);
      values = next;
    }
  }
  __syncthreads();  // the ring is free: two stages have a box of B for each warp
  store(patch, ring[down].b[across], c, corner.row + down * box_side,
        corner.col + across * box_side);
}
// [/kernel]

// A GeForce has shared memory for only two stages.
bool three_stages_fit() {
  int bytes = 0;
  stepwise::check(
      cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
  return bytes >= 3 * int{sizeof(Tile)};
}

void launch(const Bf16* a, const Bf16* b, Bf16* c, Shape shape, Workspace& space) {
  const Padded<Bf16> padded(a, b, c, shape, {Tile::rows, Tile::cols, Tile::depth},
                            space);
  const Bands bands(shape.m, shape.n, Tile::rows, Tile::cols);
  static const int stages = three_stages_fit() ? 3 : 2;
  const auto kernel = stages == 3 ? mma_tuned<3> : mma_tuned<2>;
  grant_shared_memory(kernel, stages * sizeof(Tile));
  kernel<<<bands.count, threads, stages * sizeof(Tile)>>>(padded.a, padded.b, padded.c,
                                                          bands);
  stepwise::check_launch();
  padded.deliver();
}

int main(int argc, char** argv) { return tensor_cores::run(argc, argv, launch); }
