// What the second and third milestones share: a model, its texts, and the allowance.
//
// Weights and texts are random, so that nothing can be remembered from case to case.
// With "tiny" the embeddings are so small that epsilon matters. With "large" the
// scores, those of attention too, are beyond what exp can take. make talk and make
// bench give two files instead: the weights, and the texts one after another.
#pragma once

#include "reference.hpp"
#include "stepwise/files.hpp"

namespace lab {

struct Shape {
  Index batch, length, width, depth;

  void require_limits() const {
    using stepwise::InputError;
    if (batch < 1 || batch > 4096) throw InputError("a batch has 1 to 4096 texts");
    if (length < 1 || length > context)
      throw InputError("a text has 1 to 128 characters");
    if (width != 32 && width != 64 && width != 128)
      throw InputError("the width is 32, 64 or 128");
    if (depth < 1 || depth > most_stages) throw InputError("the depth is 1 to 4");
  }

  // For a row of scores. Each addition on the longest path through the model may round
  // away from the truth, by its share of the largest score. Real errors have both
  // signs and mostly cancel, which leaves room for the layers that enlarge them.
  double allowed_error(const double* scores) const {
    const Index additions = depth * (8 * width + head_size + length) + 2 * width;
    return additions * rounding * largest_size(scores, alphabet);
  }

  // All, if the host can afford them. Else the last, and some that no answer can guess.
  std::vector<Index> texts_to_judge(Random& random) const {
    const Index affordable = (Index{1} << 29) / (length * weight_count(width, depth));
    std::vector<Index> texts(std::min(batch, affordable));
    std::iota(texts.begin(), texts.end(), 0);
    if (batch <= affordable) return texts;
    for (Index& text : texts) text = random.uniform<Index>(0, batch - 1);
    texts.back() = batch - 1;
    return texts;
  }
};

// Every layer then gives numbers of about the size that it got.
inline Matrix<float> drawn_weights(const Case& spec, Shape shape, Random& random) {
  const Index width = shape.width;
  const bool tiny = spec.has("tiny"), large = spec.has("large");
  Matrix<float> weights = Matrix<float>::vector(weight_count(width, shape.depth));
  const auto draw = [&](const float* part, Index count, float centre, float reach) {
    std::generate_n(weights.begin() + (part - weights.data()), count,
                    [&] { return random.uniform(centre - reach, centre + reach); });
  };
  const auto draw_norm = [&](Norm norm) {
    draw(norm.gain, width, 1, 0.5F);
    draw(norm.bias, width, 0, 0.5F);
  };
  const auto draw_linear = [&](Linear layer, Index inputs, Index outputs) {
    draw(layer.weights, inputs * outputs, 0, std::sqrt(3.0F / inputs));
    draw(layer.bias, outputs, 0, 0.5F);
  };
  const Model model = model_in(weights.data(), width, shape.depth);
  draw(model.characters, (alphabet + context) * width, 0, tiny ? 0.004F : 1);
  for (int number = 0; number < model.depth; ++number) {
    const Stage& stage = model.stages[number];
    draw_norm(stage.first_norm);
    draw_linear(stage.qkv, width, 3 * width);
    draw_linear(stage.mix, width, width);
    draw_norm(stage.second_norm);
    draw_linear(stage.up, width, 4 * width);
    draw_linear(stage.down, 4 * width, width);
    // What all keys have in common moves all of a query's scores alike.
    if (large) draw(stage.qkv.bias + width, width, 0, 200);
  }
  draw_norm(model.last_norm);
  draw_linear(model.out, width, alphabet);
  if (large) draw(model.out.bias, alphabet, 100, 0.5F);
  return weights;
}

inline Matrix<float> weights_for(const Case& spec, Shape shape, Random& random) {
  if (spec.files.empty()) return drawn_weights(spec, shape, random);
  Matrix<float> weights = stepwise::read_matrix<float>(spec.files.at(0));
  if (weights.size() == weight_count(shape.width, shape.depth)) return weights;
  throw stepwise::InputError(spec.files[0].path + " is a model of another size");
}

// The first `given` characters of each text. The others are -1.
inline Matrix<int> texts_for(const Case& spec, Shape shape, Index given,
                             Random& random) {
  Matrix<int> texts(shape.batch, shape.length, -1);
  const bool drawn = spec.files.empty();
  const std::string typed = drawn ? "" : stepwise::read_bytes(spec.files.at(1));
  const auto character_at = [&](std::size_t place) {
    const char letter = place < typed.size() ? typed[place] : '\0';
    if (letter == '\n') return alphabet - 1;
    if (letter >= ' ' && letter <= '~') return letter - ' ';
    throw stepwise::InputError(spec.files[1].path + " is too short, or not ASCII text");
  };
  for (Index i = 0; i < shape.batch * given; ++i) {
    texts(i / given, i % given) =
        drawn ? random.uniform(0, alphabet - 1) : character_at(i);
  }
  return texts;
}

// The first fault that fault_in(text) finds, or nothing.
inline std::string first_fault(const std::vector<Index>& texts, Shape shape,
                               const std::function<std::string(Index)>& fault_in) {
  std::vector<std::string> faults(texts.size());
  const Index cost = shape.length * weight_count(shape.width, shape.depth);
  stepwise::parallel_for(texts.size(), cost,
                         [&](Index i) { faults[i] = fault_in(texts[i]); });
  for (const std::string& fault : faults) {
    if (!fault.empty()) return fault;
  }
  return "";
}

}  // namespace lab
