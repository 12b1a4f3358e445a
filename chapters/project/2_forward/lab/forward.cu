// Project, milestone 2: the forward pass, which scores every next character.
#include "lab/lab.hpp"
#include "lab/transformer.hpp"
#include "stepwise/grid.cuh"
// [answer]
//>
//> // Your first milestone. They are yours to change, or to do without.
//> #include "attention.cuh"
//> #include "embed.cuh"
//> #include "layer_norm.cuh"
//> #include "linear.cuh"
//>
//> // For a layer that does not work yet.
//> #include "lab/stand_ins.hpp"
// [/answer]

// Keep your code in this namespace: the next milestone includes this file.
namespace forward {

// [answer]
//> __global__ void relu(float* list, Index count) {
//>   const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
//>   if (i < count) list[i] = fmaxf(list[i], 0.0F);
//> }
//>
//> __global__ void add(float* list, const float* change, Index count) {
//>   const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
//>   if (i < count) list[i] += change[i];
//> }
// Only attention mixes rows. So one kernel does all that lies between two attentions,
// for a tile of rows that it keeps in registers and shared memory.
using lab::head_size;

constexpr int teams = 4;       // in a block. A team is width / 4 neighbouring lanes,
constexpr int patch_rows = 8;  // and has so many rows, of which a lane has 4 columns
constexpr int tile_rows = teams * patch_rows;

using Patch = float4[patch_rows];

__device__ float4& quad(float* at) { return *reinterpret_cast<float4*>(at); }

__device__ float4 fetch(const float* at) {
  return __ldg(reinterpret_cast<const float4*>(at));
}

__device__ void add_scaled(float4& sum, float factor, float4 v) {
  sum = {sum.x + factor * v.x, sum.y + factor * v.y, sum.z + factor * v.z,
         sum.w + factor * v.w};
}

__device__ float dot(float4 a, float4 b, float sum = 0) {
  return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// A thread's place in its block's tile. A team never leaves its own rows, and lies
// within a warp, so the warps need not wait for one another.
template <int width>
struct Place {
  // The spare quad puts the rows of a warp's teams into different banks.
  using Tile = float[tile_rows][width + 4];

  int team, col;
  Index rows;

  __device__ int in_tile(int i) const { return team + i * teams; }
  __device__ Index row(int i) const {
    return Index{blockIdx.x} * tile_rows + in_tile(i);
  }

  __device__ static float team_mean(float value) {
    for (int distance = width / 8; distance > 0; distance /= 2)
      value += __shfl_xor_sync(0xffffffff, value, distance);
    return value / width;
  }

  __device__ void load(Patch patch, float* from) const {
    for (int i = 0; i < patch_rows; ++i)
      patch[i] = row(i) < rows ? quad(from + row(i) * width + col) : float4{};
  }

  __device__ void store(const Patch patch, float* to, int stride) const {
    for (int i = 0; i < patch_rows; ++i) {
      if (row(i) < rows) quad(to + row(i) * stride + col) = patch[i];
    }
  }

  __device__ void share(const Patch patch, Tile tile) const {
    __syncwarp();  // nobody still reads the old rows
    for (int i = 0; i < patch_rows; ++i) quad(&tile[in_tile(i)][col]) = patch[i];
    __syncwarp();  // and everybody has written the new
  }

  __device__ void share_normalised(const Patch x, lab::Norm norm, Tile tile) const {
    const float4 gain = fetch(norm.gain + col), bias = fetch(norm.bias + col);
    Patch normal;
#pragma unroll
    for (int i = 0; i < patch_rows; ++i) {
      const float mean = team_mean(x[i].x + x[i].y + x[i].z + x[i].w);
      const float4 d{x[i].x - mean, x[i].y - mean, x[i].z - mean, x[i].w - mean};
      normal[i] = bias;
      add_scaled(normal[i], rsqrtf(team_mean(dot(d, d)) + lab::epsilon),
                 {d.x * gain.x, d.y * gain.y, d.z * gain.z, d.w * gain.w});
    }
    share(normal, tile);
  }

  __device__ void add_bias(Patch sums, const float* bias) const {
    const float4 mine = fetch(bias + col);
    for (int i = 0; i < patch_rows; ++i) add_scaled(sums[i], 1, mine);
  }

  // Adds the tile times a square of weights: 12 loads for 128 multiply-adds. All blocks
  // read the same weights, so those come from the caches, and are not staged.
  __device__ void add_product(Patch sums, Tile tile, const float* square,
                              int stride) const {
#pragma unroll 4
    for (int k = 0; k < width; k += 4) {
      float4 w[4];
      for (int j = 0; j < 4; ++j) w[j] = fetch(square + (k + j) * stride + col);
#pragma unroll
      for (int i = 0; i < patch_rows; ++i) {
        const float4 terms = quad(&tile[in_tile(i)][k]);
        add_scaled(sums[i], terms.x, w[0]);
        add_scaled(sums[i], terms.y, w[1]);
        add_scaled(sums[i], terms.z, w[2]);
        add_scaled(sums[i], terms.w, w[3]);
      }
    }
  }

  __device__ void store_linear(Tile tile, lab::Linear layer, float* to,
                               int outputs) const {
#pragma unroll 1
    for (int first = 0; first + col < outputs; first += width) {
      Patch sums = {};
      add_bias(sums, layer.bias + first);
      add_product(sums, tile, layer.weights + first, outputs);
      store(sums, to + first, outputs);
    }
  }

  // The hidden rows are four times as wide as a tile, so they come in four parts.
  __device__ void finish_stage(Patch x, float* collected, const lab::Stage& stage,
                               Tile tile, Tile hidden) const {
    Patch given;
    load(given, collected);
    share(given, tile);
    add_bias(x, stage.mix.bias);
    add_product(x, tile, stage.mix.weights, width);
    share_normalised(x, stage.second_norm, tile);
    add_bias(x, stage.down.bias);
#pragma unroll 1
    for (int first = 0; first < 4 * width; first += width) {
      Patch sums = {};
      add_bias(sums, stage.up.bias + first);
      add_product(sums, tile, stage.up.weights + first, 4 * width);
      for (float4& s : sums)
        s = {fmaxf(s.x, 0), fmaxf(s.y, 0), fmaxf(s.z, 0), fmaxf(s.w, 0)};
      share(sums, hidden);
      add_product(x, hidden, stage.down.weights + first * width, width);
    }
  }
};

struct Arrays {
  const int* text;
  float *x, *qkv, *collected, *scores;
  Index rows;
  int length;
};

// Ends the stage before `next`, or embeds. Then begins that stage, or gives the scores.
template <int width>
__global__ void __launch_bounds__(width, 4)
    between_attentions(lab::Model model, int next, Arrays arrays) {
  __shared__ __align__(16) typename Place<width>::Tile tile, hidden;
  const int thread = threadIdx.x;
  const Place<width> me{thread / (width / 4), thread % (width / 4) * 4, arrays.rows};
  Patch x;
  if (next == 0) {
#pragma unroll
    for (int i = 0; i < patch_rows; ++i) {
      const int row = me.row(i) < arrays.rows ? me.row(i) : 0;
      x[i] = fetch(model.characters + arrays.text[row] * width + me.col);
      add_scaled(x[i], 1,
                 fetch(model.positions + row % arrays.length * width + me.col));
    }
  } else {
    me.load(x, arrays.x);
    me.finish_stage(x, arrays.collected, model.stages[next - 1], tile, hidden);
  }
  if (next < model.depth) {
    me.share_normalised(x, model.stages[next].first_norm, tile);
    me.store(x, arrays.x, width);
    me.store_linear(tile, model.stages[next].qkv, arrays.qkv, 3 * width);
  } else {
    me.share_normalised(x, model.last_norm, tile);
    me.store_linear(tile, model.out, arrays.scores, lab::alphabet);
  }
}

constexpr int quads = head_size / 4;
constexpr int keys_at_once = 4;  // they share one rescaling of the sums

// One query and its online softmax, in registers.
struct Query {
  float4 query[quads], sums[quads] = {};
  float top = -INFINITY, total = 0;

  // It sees the first `seen` of these keys, which is at least one.
  __device__ void add(const float4 (*keys)[quads], const float4 (*values)[quads],
                      int seen) {
    float scores[keys_at_once], new_top = top;
#pragma unroll
    for (int j = 0; j < keys_at_once; ++j) {
      float sum = 0;
      for (int q = 0; q < quads; ++q) sum = dot(query[q], keys[j][q], sum);
      scores[j] = j < seen ? sum * rsqrtf(head_size) : -INFINITY;
      new_top = fmaxf(new_top, scores[j]);
    }
    const float shrink = __expf(top - new_top);
    top = new_top;
    total *= shrink;
    for (float4& s : sums) s = {s.x * shrink, s.y * shrink, s.z * shrink, s.w * shrink};
#pragma unroll
    for (int j = 0; j < keys_at_once; ++j) {
      const float weight = __expf(scores[j] - top);
      total += weight;
      for (int q = 0; q < quads; ++q) add_scaled(sums[q], weight, values[j][q]);
    }
  }
};

// A block takes one head of one text, and a thread one query.
__global__ void __launch_bounds__(lab::context) attend(Arrays arrays, int width) {
  __shared__ float4 keys[lab::context][quads], values[lab::context][quads];
  const int length = arrays.length, head = blockIdx.y * head_size, stride = 3 * width;
  const Index first_row = Index{blockIdx.x} * length;
  const float* qkv = arrays.qkv + first_row * stride + head;
#pragma unroll
  for (int round = 0; round < quads; ++round) {
    const int i = round * blockDim.x + threadIdx.x, j = i / quads, q = i % quads;
    const float* key = qkv + min(j, length - 1) * stride + width + 4 * q;
    keys[j][q] = fetch(key);
    values[j][q] = fetch(key + width);
  }
  __syncthreads();  // nobody reads the keys until everybody has written them

  const int position = threadIdx.x;
  if (position >= length) return;
  Query mine;
  for (int q = 0; q < quads; ++q)
    mine.query[q] = fetch(qkv + position * stride + 4 * q);
  for (int j = 0; j <= position; j += keys_at_once)
    mine.add(keys + j, values + j, position + 1 - j);
  float* out = arrays.collected + (first_row + position) * width + head;
  for (int q = 0; q < quads; ++q) {
    float4 result{};
    add_scaled(result, 1 / mine.total, mine.sums[q]);
    quad(out + 4 * q) = result;
  }
}
// [/answer]

// text: [batch][length]    scores: [batch][length][96]
void launch(const float* weights, const int* text, float* scores, Index batch,
            Index length, Index width, Index depth, Workspace& workspace) {
  const lab::Model model = lab::model_in(weights, width, depth);
  const Index rows = batch * length, count = rows * width;
  float* x = workspace.take<float>(count);
  float* qkv = workspace.take<float>(3 * count);
  float* collected = workspace.take<float>(count);
  // [answer]
  //> float* normal = workspace.take<float>(count);
  //> float* hidden = workspace.take<float>(4 * count);
  //> float* change = workspace.take<float>(count);
  //> const auto normalise = [&](lab::Norm norm) {
  //>   layer_norm::launch(x, norm.gain, norm.bias, normal, rows, width, workspace);
  //> };
  //> const auto apply = [&](lab::Linear layer, const float* from, Index inputs,
  //>                        float* to, Index outputs) {
  //>   linear::launch(from, layer.weights, layer.bias, to, rows, inputs, outputs,
  //>                  workspace);
  //> };
  //>
  //> embed::launch(text, model.characters, model.positions, x, batch, length, width,
  //>               workspace);
  //> for (int number = 0; number < depth; ++number) {
  //>   const lab::Stage& stage = model.stages[number];
  //>   normalise(stage.first_norm);
  //>   apply(stage.qkv, normal, width, qkv, 3 * width);
  //>   attention::launch(qkv, collected, batch, length, width / lab::head_size,
  //>                     workspace);
  //>   apply(stage.mix, collected, width, change, width);
  //>   add<<<stepwise::blocks_for(count, 256), 256>>>(x, change, count);
  //>
  //>   normalise(stage.second_norm);
  //>   apply(stage.up, normal, width, hidden, 4 * width);
  //>   relu<<<stepwise::blocks_for(4 * count, 256), 256>>>(hidden, 4 * count);
  //>   apply(stage.down, hidden, 4 * width, change, width);
  //>   add<<<stepwise::blocks_for(count, 256), 256>>>(x, change, count);
  //> }
  //> normalise(model.last_norm);
  //> apply(model.out, normal, width, scores, lab::alphabet);
  const Arrays arrays{text, x, qkv, collected, scores, rows, static_cast<int>(length)};
  const auto between = width == 32   ? between_attentions<32>
                       : width == 64 ? between_attentions<64>
                                     : between_attentions<128>;
  const dim3 heads(batch, width / head_size);
  for (int next = 0; next <= depth; ++next) {
    between<<<stepwise::blocks_for(rows, tile_rows), width>>>(model, next, arrays);
    if (next < depth)
      attend<<<heads, 32 * stepwise::blocks_for(length, 32)>>>(arrays, width);
  }
  // [/answer]
  stepwise::check_launch();
}

}  // namespace forward

int main(int argc, char** argv) { return lab::run(argc, argv, forward::launch); }
