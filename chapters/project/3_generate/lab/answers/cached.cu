// A cache of keys and values, and a kernel for each layer: those of the first
// milestone.
#include "lab/lab.hpp"
#include "lab/transformer.hpp"
#include "layer_norm.cuh"
#include "linear.cuh"
#include "sample.cuh"
#include "stepwise/block_sum.cuh"

using lab::head_size;

__global__ void look_up(lab::Model model, int* text, const int* picks, float* x,
                        int length, int position) {
  const int width = blockDim.x, col = threadIdx.x;
  int* place = text + blockIdx.x * length + position;
  const int character = picks != nullptr ? picks[blockIdx.x] : *place;
  if (picks != nullptr && col == 0) *place = character;
  x[blockIdx.x * width + col] = model.characters[character * width + col] +
                                model.positions[position * width + col];
}

// A block takes a text, and a warp a head. The cache is [batch][length][2][width].
__global__ void attend(const float* qkv, float* cache, float* out, int length,
                       int position) {
  const int width = blockDim.x, col = threadIdx.x;
  qkv += blockIdx.x * 3 * width + col;
  cache += Index{blockIdx.x} * length * 2 * width + col;
  cache[2 * position * width] = qkv[width];
  cache[(2 * position + 1) * width] = qkv[2 * width];
  const float query = *qkv * rsqrtf(head_size);
  float top = -INFINITY, total = 0, sum = 0;
  for (int j = 0; j <= position; ++j) {
    const float key = cache[2 * j * width], value = cache[(2 * j + 1) * width];
    const float score = stepwise::warp_sum(query * key), new_top = fmaxf(top, score);
    const float shrink = __expf(top - new_top), weight = __expf(score - new_top);
    top = new_top;
    total = total * shrink + weight;
    sum = sum * shrink + weight * value;
  }
  out[blockIdx.x * width + col] = sum / total;
}

__global__ void relu(float* list) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  list[i] = fmaxf(list[i], 0);
}

__global__ void add(float* list, const float* change) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  list[i] += change[i];
}

void launch(const float* weights, const float* dice, int* text, float* chances,
            Index batch, Index prompt, Index length, Index width, Index depth,
            float temperature, Workspace& workspace) {
  const lab::Model model = lab::model_in(weights, width, depth);
  const Index of_stage = batch * length * 2 * width;
  float* cache = workspace.take<float>(depth * of_stage);
  float* x = workspace.take<float>(batch * width);
  float* narrow = workspace.take<float>(batch * width);
  float* wide = workspace.take<float>(batch * 4 * width);
  int* picks = workspace.take<int>(batch);
  const auto normalise = [&](lab::Norm norm) {
    layer_norm::launch(x, norm.gain, norm.bias, narrow, batch, width, workspace);
  };
  const auto apply = [&](lab::Linear layer, const float* from, Index inputs, float* to,
                         Index outputs) {
    linear::launch(from, layer.weights, layer.bias, to, batch, inputs, outputs,
                   workspace);
  };
  for (Index t = 0;; ++t) {
    look_up<<<batch, width>>>(model, text, t < prompt ? nullptr : picks, x, length, t);
    if (t == length - 1) break;
    for (int number = 0; number < depth; ++number) {
      const lab::Stage& stage = model.stages[number];
      normalise(stage.first_norm);
      apply(stage.qkv, narrow, width, wide, 3 * width);
      attend<<<batch, width>>>(wide, cache + number * of_stage, narrow, length, t);
      apply(stage.mix, narrow, width, wide, width);
      add<<<batch, width>>>(x, wide);
      normalise(stage.second_norm);
      apply(stage.up, narrow, width, wide, 4 * width);
      relu<<<batch, 4 * width>>>(wide);
      apply(stage.down, wide, 4 * width, narrow, width);
      add<<<batch, width>>>(x, narrow);
    }
    if (t + 1 < prompt) continue;
    const Index step = (t + 1 - prompt) * batch;
    normalise(model.last_norm);
    apply(model.out, narrow, width, wide, lab::alphabet);
    sample::launch(wide, dice + step, picks, chances + step, batch, temperature,
                   workspace);
  }
  stepwise::check_launch();
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
