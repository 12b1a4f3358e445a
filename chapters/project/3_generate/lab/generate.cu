// Project, milestone 3: continues a batch of prompts, a character at a time.
#include "lab/lab.hpp"
#include "lab/transformer.hpp"
#include "stepwise/block_scan.cuh"
#include "stepwise/block_sum.cuh"
#include "stepwise/grid.cuh"
// [answer]
//>
//> // Your earlier milestones. They are yours to change, or to do without.
//> #include "forward.cuh"
//> #include "sample.cuh"
//>
//> // For a layer that does not work yet.
//> #include "lab/stand_ins.hpp"
// [/answer]

namespace generate {

// [answer]
//> // Copies `cols` elements from each of `rows` rows, which start a stride apart.
//> template <class T>
//> void copy_columns(T* to, Index to_stride, const T* from, Index from_stride,
//>                   Index rows, Index cols) {
//>   stepwise::check(cudaMemcpy2DAsync(to, to_stride * sizeof(T), from,
//>                                     from_stride * sizeof(T), cols * sizeof(T), rows,
//>                                     cudaMemcpyDeviceToDevice));
//> }
// Texts do not depend on one another. So a block takes a few of them through all their
// steps, and there is one launch. At each step it streams all the weights from L2, and
// every weight that it loads serves all its texts.
using lab::alphabet;
using lab::head_size;

constexpr int texts = 4;               // of a block
constexpr int threads_per_column = 4;  // of the model's width
constexpr int weights_in_flight = 8;   // loads of 16 bytes that a thread starts at once
constexpr int keys_in_flight = 8;      // the same, and as many values
constexpr unsigned all_lanes = 0xffffffff;

struct Job {
  const float* dice;
  int* text;
  float* chances;
  float* cache;  // [batch][depth][keys, values][heads][length][32]
  int batch, prompt, length;
  float temperature;
};

__device__ float4& quad(float* at) { return *reinterpret_cast<float4*>(at); }

__device__ float4 fetch(const float* at) {
  return __ldg(reinterpret_cast<const float4*>(at));
}

__device__ float4 scaled(float factor, float4 v) {
  return {factor * v.x, factor * v.y, factor * v.z, factor * v.w};
}

__device__ void add_scaled(float4& sum, float factor, float4 v) {
  sum = {sum.x + factor * v.x, sum.y + factor * v.y, sum.z + factor * v.z,
         sum.w + factor * v.w};
}

// Each combines the lanes whose numbers differ only in the bits `low` to `high`.
__device__ float sum_across(int low, int high, float value) {
  for (int bit = low; bit <= high; bit *= 2)
    value += __shfl_xor_sync(all_lanes, value, bit);
  return value;
}

__device__ float max_across(int low, int high, float value) {
  for (int bit = low; bit <= high; bit *= 2)
    value = fmaxf(value, __shfl_xor_sync(all_lanes, value, bit));
  return value;
}

// One warp attends to one head's cache. Eight lanes share a key, a quad each, so a load
// brings four whole keys. Each of those four teams has an online softmax of its own.
__device__ void attend(float* query, float* keys, float* values, int seen, float* out) {
  const int team = threadIdx.x % 32 / 8, col = threadIdx.x % 8 * 4;
  const float4 q = scaled(rsqrtf(head_size), quad(query + col));
  float4 sum{};
  float top = -1e30F, total = 0;  // finite, since a team may never see a key
  for (int first = 0; first < seen; first += 4 * keys_in_flight) {
    float4 k[keys_in_flight], v[keys_in_flight];
#pragma unroll
    for (int i = 0; i < keys_in_flight; ++i) {
      const int at = min(first + 4 * i + team, seen - 1) * head_size + col;
      k[i] = quad(keys + at);
      v[i] = quad(values + at);
    }
    float scores[keys_in_flight], new_top = top;
#pragma unroll
    for (int i = 0; i < keys_in_flight; ++i) {
      const float part = q.x * k[i].x + q.y * k[i].y + q.z * k[i].z + q.w * k[i].w;
      const float score = sum_across(1, 4, part);
      scores[i] = first + 4 * i + team < seen ? score : -INFINITY;
      new_top = fmaxf(new_top, scores[i]);
    }
    const float shrink = __expf(top - new_top);
    top = new_top;
    total *= shrink;
    sum = scaled(shrink, sum);
#pragma unroll
    for (int i = 0; i < keys_in_flight; ++i) {
      const float weight = __expf(scores[i] - top);
      total += weight;
      add_scaled(sum, weight, v[i]);
    }
  }
  const float shrink = __expf(top - max_across(8, 16, top));
  sum = scaled(shrink / sum_across(8, 16, shrink * total), sum);
  sum = {sum_across(8, 16, sum.x), sum_across(8, 16, sum.y), sum_across(8, 16, sum.z),
         sum_across(8, 16, sum.w)};
  if (team == 0) quad(out + col) = sum;
}

// One warp picks a character, and all its lanes return it. A lane has three neighbours
// of the alphabet, and the pick is the number of intervals that end before the die.
__device__ int pick(const float* scores, float die, float temperature, float* chance) {
  constexpr int each = alphabet / 32;
  const float* mine = scores + threadIdx.x % 32 * each;
  const float top = max_across(1, 16, fmaxf(mine[0], fmaxf(mine[1], mine[2])));
  const auto weight = [&](float score) { return __expf((score - top) / temperature); };
  const float weights[each]{weight(mine[0]), weight(mine[1]), weight(mine[2])};
  float end = stepwise::warp_inclusive_scan(weights[0] + weights[1] + weights[2]);
  const float total = __shfl_sync(all_lanes, end, 31);
  int passed = 0;
  for (int i = each - 1; i >= 0; --i) {
    passed += __popc(__ballot_sync(all_lanes, end <= die * total));
    end -= weights[i];
  }
  const int character = min(passed, alphabet - 1);
  if (threadIdx.x % 32 == 0) *chance = weight(scores[character]) / total;
  return character;
}

// What a block keeps in shared memory, and what its threads do with that together.
template <int width>
struct Desk {
  static constexpr int threads = threads_per_column * width, warps = threads / 32;
  static constexpr int heads = width / head_size, widest = 4 * width;
  using Rows = float[texts][widest];

  float x[texts][width];
  Rows narrow, wide;  // what a layer reads, and what it writes, or the other way round
  float4 parts[texts][threads];

  __device__ static int live_texts(const Job& job) {
    return min(texts, job.batch - static_cast<int>(blockIdx.x) * texts);
  }

  __device__ static float* cached(const Job& job, int depth, int stage, int text,
                                  int head) {
    const Index mine = Index{blockIdx.x} * texts + text;
    return job.cache +
           ((mine * depth + stage) * 2 * heads + head) * job.length * head_size;
  }

  // Into `narrow`. A warp takes a text.
  __device__ void normalise(lab::Norm norm) {
    const int lane = threadIdx.x % 32;
    for (int text = threadIdx.x / 32; text < texts; text += warps) {
      float mine[heads], gain[heads], bias[heads], sum = 0, squares = 0;
      for (int i = 0; i < heads; ++i) {
        gain[i] = __ldg(norm.gain + 32 * i + lane);  // on its way during the shuffles
        bias[i] = __ldg(norm.bias + 32 * i + lane);
        sum += mine[i] = x[text][32 * i + lane];
      }
      const float mean = stepwise::warp_sum(sum) / width;
      for (float value : mine) squares += (value - mean) * (value - mean);
      const float scale = rsqrtf(stepwise::warp_sum(squares) / width + lab::epsilon);
      for (int i = 0; i < heads; ++i)
        narrow[text][32 * i + lane] = (mine[i] - mean) * scale * gain[i] + bias[i];
    }
    __syncthreads();  // the rows are whole
  }

  // Adds `terms` rows of weights, for one quad of columns and all the texts.
  template <int terms, int outputs>
  __device__ static void add_terms(float4 (&sums)[texts], Rows from, int first,
                                   const float* weights) {
    constexpr int at_once = terms < weights_in_flight ? terms : weights_in_flight;
#pragma unroll 2
    for (int k = first; k < first + terms; k += at_once) {
      float4 w[at_once];
#pragma unroll
      for (int i = 0; i < at_once; ++i) w[i] = fetch(weights + (k + i) * outputs);
#pragma unroll
      for (int i = 0; i < at_once; i += 4) {
#pragma unroll
        for (int text = 0; text < texts; ++text) {
          const float4 factors = quad(&from[text][k + i]);
          add_scaled(sums[text], factors.x, w[i]);
          add_scaled(sums[text], factors.y, w[i + 1]);
          add_scaled(sums[text], factors.z, w[i + 2]);
          add_scaled(sums[text], factors.w, w[i + 3]);
        }
      }
    }
  }

  // A layer has too few quads of columns for the threads, so its sums are cut into
  // slices too: as many as there are threads for, of at least four terms.
  __device__ static constexpr int slices_for(int inputs, int quads) {
    int slices = 1;
    while (2 * slices * quads <= threads && inputs / (2 * slices) >= 4) slices *= 2;
    return slices;
  }

  // A linear layer. It calls use(text, col, sum) once for each quad of the result.
  template <int inputs, int outputs, class Use>
  __device__ void apply(lab::Linear layer, Rows from, Use use) {
    constexpr int quads = outputs / 4, slices = slices_for(inputs, quads);
    constexpr int terms = inputs / slices;
    const int slice = threadIdx.x / quads, col = threadIdx.x % quads * 4;
    if (slice < slices) {
      const float4 bias = slice == 0 ? fetch(layer.bias + col) : float4{};
      float4 sums[texts] = {};
      add_terms<terms, outputs>(sums, from, slice * terms, layer.weights + col);
      for (int text = 0; text < texts; ++text) {
        add_scaled(sums[text], 1, bias);
        parts[text][threadIdx.x] = sums[text];
      }
    }
    __syncthreads();  // every slice is in
    for (int i = threadIdx.x; i < texts * quads; i += threads) {
      float4 sum{};
      for (int s = 0; s < slices; ++s)
        add_scaled(sum, 1, parts[i / quads][s * quads + i % quads]);
      use(i / quads, i % quads * 4, sum);
    }
    __syncthreads();  // the result is whole, and the parts are free
  }

  __device__ void run_stage(const lab::Model& model, int number, const Job& job,
                            int position) {
    const lab::Stage& stage = model.stages[number];
    const auto cache_of = [&](int text, int head) {
      return cached(job, model.depth, number, text, head);
    };
    const auto add_to_x = [&](int text, int col, float4 sum) {
      add_scaled(quad(&x[text][col]), 1, sum);
    };
    normalise(stage.first_norm);
    apply<width, 3 * width>(stage.qkv, narrow, [&](int text, int col, float4 sum) {
      if (col < width) {
        quad(&wide[text][col]) = sum;
      } else if (text < live_texts(job)) {  // the heads of values follow those of keys
        float* head = cache_of(text, (col - width) / head_size);
        quad(head + position * head_size + col % head_size) = sum;
      }
    });
    for (int i = threadIdx.x / 32; i < live_texts(job) * heads; i += warps) {
      const int text = i / heads, head = i % heads, col = head * head_size;
      attend(&wide[text][col], cache_of(text, head), cache_of(text, heads + head),
             position + 1, &narrow[text][col]);
    }
    __syncthreads();  // every head has collected
    apply<width, width>(stage.mix, narrow, add_to_x);
    normalise(stage.second_norm);
    apply<width, widest>(stage.up, narrow, [&](int text, int col, float4 s) {
      quad(&wide[text][col]) = {fmaxf(s.x, 0), fmaxf(s.y, 0), fmaxf(s.z, 0),
                                fmaxf(s.w, 0)};
    });
    apply<widest, width>(stage.down, wide, add_to_x);
  }

  // A warp takes a text: it finds the character at this position, and embeds that. The
  // spare texts of the last block go along as blanks.
  __device__ void begin_step(const lab::Model& model, const Job& job, int position) {
    for (int text = threadIdx.x / 32; text < texts; text += warps) {
      const int number = blockIdx.x * texts + text;
      const int at = number * job.length + position;
      int character = 0;
      if (number < job.batch && position < job.prompt) {
        character = job.text[at];
      } else if (number < job.batch) {
        const int step = (position - job.prompt) * job.batch + number;
        character =
            pick(wide[text], job.dice[step], job.temperature, job.chances + step);
        if (threadIdx.x % 32 == 0) job.text[at] = character;
      }
      for (int col = threadIdx.x % 32; col < width; col += 32) {
        x[text][col] = __ldg(model.characters + character * width + col) +
                       __ldg(model.positions + position * width + col);
      }
    }
    // This needs no barrier. In normalise, which follows, a lane reads only the entries
    // that it has just written, and nobody changes `wide` before the barrier there.
  }
};

template <int width>
__global__ void __launch_bounds__(Desk<width>::threads, 1)
    write_texts(lab::Model model, Job job) {
  extern __shared__ float4 memory[];
  Desk<width>& desk = *reinterpret_cast<Desk<width>*>(memory);
  for (int position = 0;; ++position) {
    desk.begin_step(model, job, position);
    if (position == job.length - 1) return;
    for (int number = 0; number < model.depth; ++number)
      desk.run_stage(model, number, job, position);
    if (position + 1 < job.prompt) continue;  // the next character is given
    desk.normalise(model.last_norm);
    desk.template apply<width, alphabet>(
        model.out, desk.narrow,
        [&](int text, int col, float4 sum) { quad(&desk.wide[text][col]) = sum; });
  }
}

template <int width>
void launch_for(const lab::Model& model, const Job& job) {
  constexpr int bytes = sizeof(Desk<width>);
  stepwise::check(cudaFuncSetAttribute(
      write_texts<width>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  const unsigned blocks = stepwise::blocks_for(job.batch, texts);
  write_texts<width><<<blocks, Desk<width>::threads, bytes>>>(model, job);
}
// [/answer]

// text: [batch][length], of which the first `prompt` in each row are given
// dice and chances: [length - prompt][batch]
void launch(const float* weights, const float* dice, int* text, float* chances,
            Index batch, Index prompt, Index length, Index width, Index depth,
            float temperature, Workspace& workspace) {
  // [answer]
  //> // Right, and slow: for each new character it reads the whole text again.
  //> constexpr Index alphabet = lab::alphabet;
  //> for (Index known = prompt; known < length; ++known) {
  //>   workspace.reset();  // or every step would take more memory
  //>   int* so_far = workspace.take<int>(batch * known);
  //>   float* scores = workspace.take<float>(batch * known * alphabet);
  //>   float* last_scores = workspace.take<float>(batch * alphabet);
  //>   int* picks = workspace.take<int>(batch);
  //>   const Index step = (known - prompt) * batch;
  //>
  //>   copy_columns(so_far, known, text, length, batch, known);
  //>   forward::launch(weights, so_far, scores, batch, known, width, depth, workspace);
  //>   copy_columns(last_scores, alphabet, scores + (known - 1) * alphabet,
  //>                known * alphabet, batch, alphabet);
  //>   sample::launch(last_scores, dice + step, picks, chances + step, batch,
  //>                  temperature, workspace);
  //>   copy_columns(text + known, length, picks, 1, batch, 1);
  //> }
  const lab::Model model = lab::model_in(weights, width, depth);
  float* cache = workspace.take<float>(batch * depth * 2 * length * width);
  const Job job{dice,
                text,
                chances,
                cache,
                static_cast<int>(batch),
                static_cast<int>(prompt),
                static_cast<int>(length),
                temperature};
  if (width == 32) launch_for<32>(model, job);
  if (width == 64) launch_for<64>(model, job);
  if (width == 128) launch_for<128>(model, job);
  // [/answer]
  stepwise::check_launch();
}

}  // namespace generate

int main(int argc, char** argv) { return lab::run(argc, argv, generate::launch); }
