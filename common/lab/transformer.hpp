// The project's language model: its sizes, and where its parts lie among its weights.
#pragma once

#include "stepwise/index.hpp"

namespace lab {

constexpr int alphabet = 96;   // ASCII 32 to 126 as 0 to 94, and the newline as 95
constexpr int context = 128;   // the longest text
constexpr int head_size = 32;  // so a model has width / 32 heads
constexpr int most_stages = 4;
constexpr float epsilon = 1e-5F;  // that a layer norm adds to the variance

struct Norm {
  const float *gain, *bias;  // [width]
};

struct Linear {
  const float* weights;  // [inputs][outputs]
  const float* bias;     // [outputs]
};

struct Stage {
  Norm first_norm;
  Linear qkv;  // from width to 3 * width
  Linear mix;  // from width to width
  Norm second_norm;
  Linear up;    // from width to 4 * width
  Linear down;  // and back
};

// Only pointers and numbers, so a kernel can take it by value.
struct Model {
  const float* characters;  // [alphabet][width]
  const float* positions;   // [context][width]
  Stage stages[most_stages];
  Norm last_norm;
  Linear out;  // from width to alphabet
  int depth;   // the number of stages that it has
};

constexpr stepwise::Index weight_count(stepwise::Index width, stepwise::Index depth) {
  return (alphabet + context) * width + depth * (12 * width + 13) * width + 2 * width +
         (width + 1) * alphabet;
}

// The parts follow one another in the order above. Each has a multiple of 32 floats.
inline Model model_in(const float* weights, stepwise::Index width,
                      stepwise::Index depth) {
  using stepwise::Index;
  const auto next = [&](Index count) { return (weights += count) - count; };
  const auto norm = [&] { return Norm{next(width), next(width)}; };
  const auto linear = [&](Index inputs, Index outputs) {
    return Linear{next(inputs * outputs), next(outputs)};
  };
  Model model{};
  model.characters = next(alphabet * width);
  model.positions = next(context * width);
  for (; model.depth < depth; ++model.depth) {
    Stage& stage = model.stages[model.depth];
    stage.first_norm = norm();
    stage.qkv = linear(width, 3 * width);
    stage.mix = linear(width, width);
    stage.second_norm = norm();
    stage.up = linear(width, 4 * width);
    stage.down = linear(4 * width, width);
  }
  model.last_norm = norm();
  model.out = linear(width, alphabet);
  return model;
}

}  // namespace lab
