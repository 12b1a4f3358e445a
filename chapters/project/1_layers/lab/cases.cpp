// A case gives the launcher's extents. With "tiny" a row's variance is near epsilon.
// With "large" the scores are beyond what exp can take, and with "ends" the dice are 0
// and the largest float below 1. The allowances are worst cases, so they hold for any
// order of summation.
#include "../../harness/picks.hpp"

namespace lab {
namespace {

using stepwise::InputError;

template <std::size_t count>
std::array<Index, count> extents_of(const Case& spec, std::array<Index, count> most) {
  const auto extents = spec.extents<count>();
  for (std::size_t i = 0; i < count; ++i) {
    if (extents[i] >= 1 && extents[i] <= most[i]) continue;
    throw InputError("the extents go from 1 up to " +
                     stepwise::size_text({most.begin(), most.end()}));
  }
  return extents;
}

Matrix<float> drawn(Index rows, Index cols, Random& random, float reach = 1) {
  Matrix<float> values(rows, cols);
  randomize(values, random, -reach, reach);
  return values;
}

Table table_of(const Matrix<float>& values) {
  return lab::table_of(values.data(), values.rows(), values.cols());
}

// Compares the rows of `got` from `first` on.
void compare(stepwise::Comparison& comparison, const Matrix<float>& got, Index first,
             const Table& expected,
             const std::function<double(Index, Index)>& allowed) {
  for (Index t = 0; t < expected.rows(); ++t) {
    for (Index c = 0; c < expected.cols(); ++c)
      comparison.add(first + t, c, got(first + t, c), expected(t, c), allowed(t, c));
  }
}

void pose_embed(Question& question, const Case& spec, Random& random) {
  const auto extents = extents_of<3>(spec, {4096, context, 512});
  const Index batch = extents[0], length = extents[1], width = extents[2];
  Matrix<int> drawn_text(batch, length);
  randomize(drawn_text, random, 0, alphabet - 1);
  const auto& text = question.input("text", std::move(drawn_text));
  const auto& characters = question.input("characters", drawn(alphabet, width, random));
  const auto& positions = question.input("positions", drawn(context, width, random));
  const auto& x = question.output<float>("x", batch * length, width);
  for (const Index extent : extents) question.number(extent);
  question.check("x", [=, &text, &characters, &positions, &x] {
    stepwise::Comparison comparison;
    for (Index b = 0; b < batch; ++b) {
      const Table expected =
          embedded(&text(b, 0), length, characters.data(), positions.data(), width);
      compare(comparison, x, b * length, expected,
              [](Index, Index) { return 2 * rounding; });
    }
    return comparison.verdict();
  });
}

void pose_layer_norm(Question& question, const Case& spec, Random& random) {
  const auto [rows, width] = extents_of<2>(spec, {1 << 16, 512});
  const float reach = spec.has("tiny") ? 0.005F : 4;
  Matrix<float> drawn_x(rows, width);
  randomize(drawn_x, random, -reach / 2, reach);
  const auto& x = question.input("x", std::move(drawn_x));
  const auto& gain = question.input("gain", drawn(1, width, random, 2));
  const auto& bias = question.input("bias", drawn(1, width, random));
  const auto& y = question.output<float>("y", rows, width);
  question.number(rows);
  question.number(width);
  question.check("y", [&] {
    const Table given = table_of(x);
    const Table expected = normalised(given, {gain.data(), bias.data()});
    // The mean errs by its share of the values, and the variance, even if it comes
    // from a sum of squares, by its share of the squares.
    const auto allowed = [&](Index t, Index c) {
      const auto [mean, variance] = spread_of(&given(t, 0), x.cols());
      const double squares = (variance + mean * mean) / (variance + epsilon);
      const double scaled = std::fabs(expected(t, c) - bias[c]);
      return (x.cols() + 8) * rounding *
             (std::fabs(gain[c]) * std::sqrt(squares) + scaled * (1 + 2 * squares) + 1);
    };
    stepwise::Comparison comparison;
    compare(comparison, y, 0, expected, allowed);
    return comparison.verdict();
  });
}

void pose_linear(Question& question, const Case& spec, Random& random) {
  const auto extents = extents_of<3>(spec, {1 << 16, 512, 512});
  const auto [rows, inputs, outputs] = extents;
  const auto& x = question.input("x", drawn(rows, inputs, random));
  const auto& weights = question.input("weights", drawn(inputs, outputs, random));
  const auto& bias = question.input("bias", drawn(1, outputs, random));
  const auto& y = question.output<float>("y", rows, outputs);
  for (const Index extent : extents) question.number(extent);
  question.check("y", [&] {
    const auto allowed = [&](Index t, Index c) {
      double sizes = std::fabs(bias[c]);
      for (Index i = 0; i < x.cols(); ++i) sizes += std::fabs(x(t, i) * weights(i, c));
      return (x.cols() + 2) * rounding * sizes;
    };
    stepwise::Comparison comparison;
    compare(comparison, y, 0,
            product(table_of(x), {weights.data(), bias.data()}, y.cols()), allowed);
    return comparison.verdict();
  });
}

// A share errs by the roundings of its score and of the largest, and then by those of
// the sums. It counts twice, above and below the line, and no value is larger than 1.
double attention_error(const Table& qkv, Index t, Index head) {
  const Index width = qkv.cols() / 3;
  double largest = 0;
  for (Index j = 0; j <= t; ++j) {
    double sizes = 0;
    for (Index c = head * head_size; c < (head + 1) * head_size; ++c)
      sizes += std::fabs(qkv(t, c) * qkv(j, width + c));
    largest = std::max(largest, sizes / Attending().divisor);
  }
  return 2 * rounding * (2 * (head_size + 8) * largest + 4 * (t + 8));
}

Verdict judge_attention(const Matrix<float>& qkv, const Matrix<float>& out,
                        Index length, Attending how) {
  stepwise::Comparison comparison;
  for (Index first = 0; first < qkv.rows(); first += length) {
    const Table given = lab::table_of(&qkv(first, 0), length, qkv.cols());
    double allowed = 0;
    compare(comparison, out, first, attended(given, how), [&](Index t, Index c) {
      if (c % head_size == 0) allowed = attention_error(given, t, c / head_size);
      return allowed;
    });
  }
  return comparison.verdict();
}

void pose_attention(Question& question, const Case& spec, Random& random) {
  const auto extents = extents_of<3>(spec, {4096, context, 4});
  const Index length = extents[1], rows = extents[0] * length;
  const Index width = extents[2] * head_size;
  const bool large = spec.has("large");
  Matrix<float> values = drawn(rows, 3 * width, random);
  for (Index t = 0; t < rows; ++t) {
    for (Index c = 0; c < 2 * width; ++c) values(t, c) *= 2;
    for (Index c = 0; large && c < width; c += head_size) {
      values(t, c) = t % 2 == 0 ? 50 : -50;
      values(t, width + c) = 16;
    }
  }
  const auto& qkv = question.input("qkv", std::move(values));
  const auto& out = question.output<float>("out", rows, width);
  for (const Index extent : extents) question.number(extent);
  question.check("out", [&qkv, &out, length] {
    Verdict verdict = judge_attention(qkv, out, length, {});
    const double root = Attending().divisor;
    const std::pair<Attending, const char*> mistakes[]{
        {{root, context}, "without a mask"},
        {{root, 1}, "if a query saw the next character too"},
        {{root, -1}, "if a query did not see its own character"},
        {{1, 0}, "without dividing by sqrt(32)"}};
    for (const auto& [how, words] : mistakes) {
      if (!verdict.passed && judge_attention(qkv, out, length, how).passed)
        return Verdict::failure(verdict.message + ". It is what you would get " +
                                words);
    }
    return verdict;
  });
}

void pose_sample(Question& question, const Case& spec, Random& random) {
  const Index batch = extents_of<1>(spec, {1 << 16})[0];
  const bool large = spec.has("large"), ends = spec.has("ends");
  Matrix<float> drawn_scores = drawn(batch, alphabet, random, 3);
  Matrix<float> drawn_dice = thrown_dice(batch, 1, random);
  for (Index t = 0; t < batch; ++t) {
    for (Index c = 0; large && c < alphabet; ++c)
      drawn_scores(t, c) += t % 2 == 0 ? 150 : -150;
    if (ends) drawn_dice[t] = t % 4 == 0 ? 0 : 1 - 0x1p-24F;
  }
  const float temperature = random.uniform(0.5F, 0.9F);
  const auto& scores = question.input("scores", std::move(drawn_scores));
  const auto& dice = question.input("dice", std::move(drawn_dice));
  const auto& picks = question.output<int>("picks", batch);
  const auto& chances = question.output<float>("chances", batch);
  question.number(batch);
  question.number(temperature);
  question.check([&, temperature] {
    const Table given = table_of(scores);
    for (Index t = 0; t < given.rows(); ++t) {
      const std::string fault =
          fault_of({dice[t], picks[t], chances[t]}, &given(t, 0), 0, temperature);
      if (!fault.empty())
        return Verdict::failure("in row " + std::to_string(t) + " " + fault);
    }
    return Verdict(true, 0, "the picks are right");
  });
}

}  // namespace

void pose(Question& question, const Case& spec, Random& random) {
  const std::map<std::string, stepwise::Pose> tasks{{"embed", pose_embed},
                                                    {"layer_norm", pose_layer_norm},
                                                    {"linear", pose_linear},
                                                    {"attention", pose_attention},
                                                    {"sample", pose_sample}};
  tasks.at(spec.task())(question, spec, random);
}

}  // namespace lab
