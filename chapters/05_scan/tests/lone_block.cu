#include <vector>

#include "../kernels/board.cuh"
#include "lone_block.hpp"
#include "stepwise/device_buffer.hpp"

__global__ void post_and_look(Board board, int tile, int complete, double* before) {
  for (int t = threadIdx.x; t < tile; t += blockDim.x) {
    if (t == complete) board.post(t, all_so_far, (t + 1) * (t + 2) / 2.0);
    if (t != complete)
      board.post(t, own_tile, t < complete ? 1e9 : t + 1);  // or a trap
  }
  __syncthreads();
  const double answer = board.sum_before(tile, tile + 1);
  if (threadIdx.x == 40) *before = answer;
}

double looked_back_from(int tile, int complete) {
  stepwise::Workspace workspace;
  stepwise::DeviceBuffer<double> before(1);
  post_and_look<<<1, 64>>>(clear_board(tile + 1, workspace), tile, complete,
                           before.data());
  stepwise::check_launch();
  std::vector<double> answer(1);
  before.download(answer);
  return answer[0];
}
