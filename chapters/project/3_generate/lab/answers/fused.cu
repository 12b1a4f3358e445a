// One launch, in which a block takes one text and a thread one column. No weight that
// it loads serves a second text.
#include "lab/lab.hpp"
#include "lab/transformer.hpp"
#include "stepwise/block_sum.cuh"

using lab::alphabet;
using lab::head_size;

template <int width>
__device__ void normalise(float x, lab::Norm norm, float* to) {
  const float gap = x - stepwise::block_sum<width>(x) / width;
  const float variance = stepwise::block_sum<width>(gap * gap) / width;
  const int col = threadIdx.x;
  to[col] = gap * rsqrtf(variance + lab::epsilon) * norm.gain[col] + norm.bias[col];
  __syncthreads();
}

__device__ float entry(lab::Linear layer, const float* from, int inputs, int outputs,
                       int col) {
  float sum = layer.bias[col];
  for (int k = 0; k < inputs; ++k) sum += from[k] * layer.weights[k * outputs + col];
  return sum;
}

// The cache is at this thread's column of [length][2][width].
__device__ float attend(float query, const float* cache, int width, int position) {
  float top = -INFINITY, total = 0, sum = 0;
  for (int j = 0; j <= position; ++j) {
    const float key = cache[2 * j * width], value = cache[(2 * j + 1) * width];
    const float score = stepwise::warp_sum(query * key) * rsqrtf(head_size);
    const float new_top = fmaxf(top, score);
    const float shrink = __expf(top - new_top), weight = __expf(score - new_top);
    top = new_top;
    total = total * shrink + weight;
    sum = sum * shrink + weight * value;
  }
  return sum / total;
}

template <int width>
__global__ void write_text(lab::Model model, const float* dice, int* text,
                           float* chances, float* caches, int prompt, int length,
                           float temperature) {
  __shared__ float narrow[width], wide[4 * width], shares[alphabet];
  const int col = threadIdx.x;
  text += blockIdx.x * length;
  for (int t = 0; t + 1 < length; ++t) {
    float x =
        model.characters[text[t] * width + col] + model.positions[t * width + col];
    for (int number = 0; number < model.depth; ++number) {
      const lab::Stage& stage = model.stages[number];
      float* cache = caches +
                     (Index{blockIdx.x} * model.depth + number) * length * 2 * width +
                     col;
      normalise<width>(x, stage.first_norm, narrow);
      const float query = entry(stage.qkv, narrow, width, 3 * width, col);
      for (int i = 0; i < 2; ++i) {
        cache[(2 * t + i) * width] =
            entry(stage.qkv, narrow, width, 3 * width, (i + 1) * width + col);
      }
      wide[col] = attend(query, cache, width, t);
      __syncthreads();
      x += entry(stage.mix, wide, width, width, col);
      normalise<width>(x, stage.second_norm, narrow);
      for (int i = col; i < 4 * width; i += width)
        wide[i] = fmaxf(entry(stage.up, narrow, width, 4 * width, i), 0);
      __syncthreads();
      x += entry(stage.down, wide, 4 * width, width, col);
    }
    if (t + 1 < prompt) continue;
    normalise<width>(x, model.last_norm, narrow);
    for (int i = col; i < alphabet; i += width)
      wide[i] = entry(model.out, narrow, width, alphabet, i) / temperature;
    __syncthreads();
    float top = -INFINITY, total = 0;
    for (int i = 0; i < alphabet; ++i) top = fmaxf(top, wide[i]);
    for (int i = col; i < alphabet; i += width)
      total += shares[i] = __expf(wide[i] - top);
    total = stepwise::block_sum<width>(total);
    if (col == 0) {
      const int step = (t + 1 - prompt) * gridDim.x + blockIdx.x;
      int pick = 0;
      float left = dice[step] * total;
      while (pick + 1 < alphabet && left >= shares[pick]) left -= shares[pick++];
      text[t + 1] = pick;
      chances[step] = shares[pick] / total;
    }
    __syncthreads();
  }
}

void launch(const float* weights, const float* dice, int* text, float* chances,
            Index batch, Index prompt, Index length, Index width, Index depth,
            float temperature, Workspace& workspace) {
  float* caches = workspace.take<float>(batch * depth * length * 2 * width);
  const auto kernel = width == 32   ? write_text<32>
                      : width == 64 ? write_text<64>
                                    : write_text<128>;
  kernel<<<batch, width>>>(lab::model_in(weights, width, depth), dice, text, chances,
                           caches, prompt, length, temperature);
  stepwise::check_launch();
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
