// The project's five layers, each done by a single thread. They are right and very
// slow. If a layer of yours does not work yet, call its stand-in and go on.
#pragma once

#include "lab/transformer.hpp"
#include "stepwise/step.hpp"

namespace lab::alone {

static __global__ void embed(const int* text, const float* characters,
                             const float* positions, float* x, Index batch,
                             Index length, Index width) {
  for (Index t = 0; t < batch * length; ++t) {
    for (Index c = 0; c < width; ++c)
      *x++ = characters[text[t] * width + c] + positions[t % length * width + c];
  }
}

static __global__ void layer_norm(const float* x, const float* gain, const float* bias,
                                  float* y, Index rows, Index width) {
  for (; rows > 0; --rows, x += width) {
    float mean = 0, variance = 0;
    for (Index c = 0; c < width; ++c) mean += x[c] / width;
    for (Index c = 0; c < width; ++c) variance += (x[c] - mean) * (x[c] - mean) / width;
    for (Index c = 0; c < width; ++c)
      *y++ = (x[c] - mean) / sqrtf(variance + epsilon) * gain[c] + bias[c];
  }
}

static __global__ void linear(const float* x, const float* weights, const float* bias,
                              float* y, Index rows, Index inputs, Index outputs) {
  for (; rows > 0; --rows, x += inputs) {
    for (Index c = 0; c < outputs; ++c) {
      float entry = bias[c];
      for (Index i = 0; i < inputs; ++i) entry += x[i] * weights[i * outputs + c];
      *y++ = entry;
    }
  }
}

__device__ inline void softmax(float* list, Index count) {
  float largest = list[0], whole = 0;
  for (Index i = 0; i < count; ++i) largest = fmaxf(largest, list[i]);
  for (Index i = 0; i < count; ++i) whole += list[i] = expf(list[i] - largest);
  for (Index i = 0; i < count; ++i) list[i] /= whole;
}

static __global__ void attention(const float* qkv, float* out, Index batch,
                                 Index length, Index heads) {
  const Index width = heads * head_size, pitch = 3 * width;
  for (Index t = 0; t < batch * length; ++t) {
    const Index earlier = t % length;
    for (Index start = 0; start < width; start += head_size) {
      const float* q = qkv + t * pitch + start;
      const float *k = q - earlier * pitch + width, *v = k + width;
      float share[context] = {};
      for (Index j = 0; j <= earlier; ++j) {
        for (int c = 0; c < head_size; ++c) share[j] += q[c] * k[j * pitch + c];
        share[j] /= sqrtf(head_size);
      }
      softmax(share, earlier + 1);
      for (int c = 0; c < head_size; ++c) {
        float entry = 0;
        for (Index j = 0; j <= earlier; ++j) entry += share[j] * v[j * pitch + c];
        *out++ = entry;
      }
    }
  }
}

static __global__ void sample(const float* scores, const float* dice, int* picks,
                              float* chances, Index batch, float temperature) {
  for (Index t = 0; t < batch; ++t) {
    float share[alphabet];
    for (float& one : share) one = *scores++ / temperature;
    softmax(share, alphabet);
    int c = 0;
    for (float left = dice[t]; c < alphabet - 1 && left >= share[c]; ++c)
      left -= share[c];
    picks[t] = c;
    chances[t] = share[c];
  }
}

}  // namespace lab::alone

// Write stand_in::attention(...) in place of attention::launch(...), and so on.
namespace stand_in {

inline void embed(const int* text, const float* characters, const float* positions,
                  float* x, Index batch, Index length, Index width, Workspace&) {
  lab::alone::embed<<<1, 1>>>(text, characters, positions, x, batch, length, width);
}

inline void layer_norm(const float* x, const float* gain, const float* bias, float* y,
                       Index rows, Index width, Workspace&) {
  lab::alone::layer_norm<<<1, 1>>>(x, gain, bias, y, rows, width);
}

inline void linear(const float* x, const float* weights, const float* bias, float* y,
                   Index rows, Index inputs, Index outputs, Workspace&) {
  lab::alone::linear<<<1, 1>>>(x, weights, bias, y, rows, inputs, outputs);
}

inline void attention(const float* qkv, float* out, Index batch, Index length,
                      Index heads, Workspace&) {
  lab::alone::attention<<<1, 1>>>(qkv, out, batch, length, heads);
}

inline void sample(const float* scores, const float* dice, int* picks, float* chances,
                   Index batch, float temperature, Workspace&) {
  lab::alone::sample<<<1, 1>>>(scores, dice, picks, chances, batch, temperature);
}

}  // namespace stand_in
