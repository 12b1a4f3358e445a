// What the handout asks for: register tiles that apply ReLU or add to x as they store,
// and an attention whose block stages one head's keys and values.
#include "embed.cuh"
#include "lab/lab.hpp"
#include "lab/transformer.hpp"
#include "layer_norm.cuh"
#include "stepwise/grid.cuh"

namespace forward {

using lab::head_size;
constexpr int tile = 64, slab = 16, side = 16, patch = tile / side;

enum class Ending { store, relu, add };

template <Ending ending>
__global__ void multiply(const float* x, lab::Linear layer, float* y, Index rows,
                         int inputs, int outputs) {
  __shared__ __align__(16) float xs[slab][tile + 4], ws[slab][tile];
  const int across = threadIdx.x, down = threadIdx.y;
  const int col = blockIdx.y * tile + patch * across;
  const Index top = Index{blockIdx.x} * tile;
  const auto quad = [](const float* at) {
    return *reinterpret_cast<const float4*>(at);
  };
  float sums[patch][patch] = {};
  for (int first = 0; first < inputs; first += slab) {
    float mine[patch];
    for (int i = 0; i < patch; ++i) {
      const Index row = top + down + i * side;
      mine[i] = row < rows ? x[row * inputs + first + across] : 0;
    }
    const float* weights = layer.weights + (first + down) * outputs + col;
    *reinterpret_cast<float4*>(&ws[down][patch * across]) =
        col < outputs ? quad(weights) : float4{};
    for (int i = 0; i < patch; ++i) xs[across][down + i * side] = mine[i];
    __syncthreads();
    for (int k = 0; k < slab; ++k) {
      const float4 a = quad(&xs[k][patch * down]), b = quad(&ws[k][patch * across]);
      const float of_x[]{a.x, a.y, a.z, a.w}, of_w[]{b.x, b.y, b.z, b.w};
      for (int i = 0; i < patch; ++i) {
        for (int j = 0; j < patch; ++j) sums[i][j] += of_x[i] * of_w[j];
      }
    }
    __syncthreads();
  }
  if (col >= outputs) return;
  const float4 bias = quad(layer.bias + col);
  for (int i = 0; i < patch; ++i) {
    const Index row = top + patch * down + i;
    if (row >= rows) return;
    float4& to = *reinterpret_cast<float4*>(y + row * outputs + col);
    const float4 old = ending == Ending::add ? to : float4{};
    const auto end = [](float sum) {
      return ending == Ending::relu ? fmaxf(sum, 0) : sum;
    };
    to = {old.x + end(sums[i][0] + bias.x), old.y + end(sums[i][1] + bias.y),
          old.z + end(sums[i][2] + bias.z), old.w + end(sums[i][3] + bias.w)};
  }
}

template <Ending ending>
void apply(lab::Linear layer, const float* from, Index inputs, float* to, Index outputs,
           Index rows) {
  const dim3 grid(stepwise::blocks_for(rows, tile),
                  stepwise::blocks_for(outputs, tile));
  multiply<ending><<<grid, dim3(side, side)>>>(from, layer, to, rows, inputs, outputs);
}

__global__ void attend(const float* qkv, float* out, int length, int width) {
  __shared__ __align__(16) float keys[lab::context][head_size];
  __shared__ __align__(16) float values[lab::context][head_size];
  const Index first = Index{blockIdx.x} * length;
  const int head = blockIdx.y * head_size, t = threadIdx.x;
  qkv += first * 3 * width + head;
  for (int i = t; i < length * head_size; i += blockDim.x) {
    const int j = i / head_size, d = i % head_size;
    keys[j][d] = qkv[(3 * j + 1) * width + d];
    values[j][d] = qkv[(3 * j + 2) * width + d];
  }
  __syncthreads();
  if (t >= length) return;
  float query[head_size], sums[head_size] = {}, top = -INFINITY, total = 0;
  for (int d = 0; d < head_size; ++d) query[d] = qkv[3 * t * width + d];
  for (int j = 0; j <= t; ++j) {
    float score = 0;
    for (int d = 0; d < head_size; ++d) score += query[d] * keys[j][d];
    score *= rsqrtf(head_size);
    const float new_top = fmaxf(top, score);
    const float shrink = __expf(top - new_top), weight = __expf(score - new_top);
    top = new_top;
    total = total * shrink + weight;
    for (int d = 0; d < head_size; ++d)
      sums[d] = sums[d] * shrink + weight * values[j][d];
  }
  const float scale = 1 / total;
  for (int d = 0; d < head_size; ++d)
    out[(first + t) * width + head + d] = sums[d] * scale;
}

void launch(const float* weights, const int* text, float* scores, Index batch,
            Index length, Index width, Index depth, Workspace& workspace) {
  const lab::Model model = lab::model_in(weights, width, depth);
  const Index rows = batch * length;
  float* x = workspace.take<float>(rows * width);
  float* narrow = workspace.take<float>(rows * width);
  float* wide = workspace.take<float>(rows * 4 * width);
  const auto normalise = [&](lab::Norm norm) {
    layer_norm::launch(x, norm.gain, norm.bias, narrow, rows, width, workspace);
  };
  embed::launch(text, model.characters, model.positions, x, batch, length, width,
                workspace);
  for (int number = 0; number < depth; ++number) {
    const lab::Stage& stage = model.stages[number];
    normalise(stage.first_norm);
    apply<Ending::store>(stage.qkv, narrow, width, wide, 3 * width, rows);
    attend<<<dim3(batch, width / head_size), lab::context>>>(wide, narrow, length,
                                                             width);
    apply<Ending::add>(stage.mix, narrow, width, x, width, rows);
    normalise(stage.second_norm);
    apply<Ending::relu>(stage.up, narrow, width, wide, 4 * width, rows);
    apply<Ending::add>(stage.down, wide, 4 * width, x, width, rows);
  }
  normalise(model.last_norm);
  apply<Ending::store>(model.out, narrow, width, scores, lab::alphabet, rows);
  stepwise::check_launch();
}

}  // namespace forward

int main(int argc, char** argv) { return lab::run(argc, argv, forward::launch); }
