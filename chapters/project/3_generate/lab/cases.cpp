// A case is BATCHxPROMPTxLENGTHxWIDTHxDEPTH. whole_model.hpp explains the words.
#include "../../harness/picks.hpp"
#include "../../harness/whole_model.hpp"

namespace lab {
namespace {

constexpr float talking_temperature = 0.7F;

struct Generation {
  Shape shape;
  Index prompt;
  float temperature;
  const Matrix<float>&weights, &dice, &chances;
  const Matrix<int>&given, &text;

  static std::string place(Index b, Index t) {
    return "at position " + std::to_string(t) + " of text " + std::to_string(b) + " ";
  }

  std::string fault_of_form() const {
    for (Index b = 0; b < shape.batch; ++b) {
      for (Index t = 0; t < shape.length; ++t) {
        if (t < prompt && text(b, t) != given(b, t))
          return place(b, t) + "the prompt was changed";
        if (text(b, t) < 0 || text(b, t) >= alphabet)
          return place(b, t) + "stands " + std::to_string(text(b, t)) +
                 ", which is no character";
      }
    }
    return "";
  }

  // The reference reads the answer's own text. So two answers that part at a near tie
  // can both be right, all the way to the end.
  std::string fault_in(Index b) const {
    const Model model = model_in(weights.data(), shape.width, shape.depth);
    const Table scores = scores_of(model, shape.width, &text(b, 0), shape.length - 1);
    for (Index t = prompt; t < shape.length; ++t) {
      const Pick pick{dice(t - prompt, b), text(b, t), chances(t - prompt, b)};
      const double* row = &scores(t - 1, 0);
      const std::string fault =
          fault_of(pick, row, shape.allowed_error(row), temperature);
      if (!fault.empty()) return place(b, t) + fault;
    }
    return "";
  }

  Verdict judge(const std::vector<Index>& texts) const {
    std::string fault = fault_of_form();
    if (fault.empty())
      fault = first_fault(texts, shape, [this](Index b) { return fault_in(b); });
    return fault.empty() ? Verdict(true, 0, "it is right") : Verdict::failure(fault);
  }
};

}  // namespace

void pose(Question& question, const Case& spec, Random& random) {
  const auto extents = spec.extents<5>();
  const Shape shape{extents[0], extents[2], extents[3], extents[4]};
  const Index prompt = extents[1], steps = shape.length - prompt;
  shape.require_limits();
  if (prompt < 1 || steps < 1)
    throw stepwise::InputError(
        "a prompt is at least 1 long, and shorter than its text");
  const bool talks = !spec.files.empty();
  const float temperature = talks ? talking_temperature : random.uniform(0.5F, 0.9F);

  const auto& weights = question.input("weights", weights_for(spec, shape, random));
  const auto& dice = question.input("dice", thrown_dice(steps, shape.batch, random));
  const auto& given = question.keep(texts_for(spec, shape, prompt, random));
  const auto& text = question.update("text", given);
  const auto& chances = question.output<float>("chances", steps, shape.batch);
  for (const Index extent : extents) question.number(extent);
  question.number(temperature);

  const Generation generation{shape, prompt,  temperature, weights,
                              dice,  chances, given,       text};
  question.check([generation, texts = shape.texts_to_judge(random)] {
    return generation.judge(texts);
  });
}

}  // namespace lab
