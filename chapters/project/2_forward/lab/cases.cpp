// A case is BATCHxLENGTHxWIDTHxDEPTH. whole_model.hpp explains the words.
#include "../../harness/whole_model.hpp"

namespace lab {

void pose(Question& question, const Case& spec, Random& random) {
  const auto extents = spec.extents<4>();
  const Shape shape{extents[0], extents[1], extents[2], extents[3]};
  shape.require_limits();
  const auto& weights = question.input("weights", weights_for(spec, shape, random));
  const auto& text =
      question.input("text", texts_for(spec, shape, shape.length, random));
  const auto& scores =
      question.output<float>("scores", shape.batch * shape.length, alphabet);
  for (const Index extent : extents) question.number(extent);

  // The first wrong row depends on the fewest characters, so it is the one to study.
  const auto fault_in = [shape, &weights, &text, &scores](Index b) -> std::string {
    const Model model = model_in(weights.data(), shape.width, shape.depth);
    const Table expected = scores_of(model, shape.width, &text(b, 0), shape.length);
    for (Index t = 0; t < shape.length; ++t) {
      const Index row = b * shape.length + t;
      const double allowed = shape.allowed_error(&expected(t, 0));
      stepwise::Comparison comparison;
      for (Index c = 0; c < alphabet; ++c)
        comparison.add(row, c, scores(row, c), expected(t, c), allowed);
      if (const Verdict verdict = comparison.verdict(); !verdict.passed) {
        return "text " + std::to_string(b) + " is first wrong at position " +
               std::to_string(t) + ". There " + verdict.message;
      }
    }
    return "";
  };
  question.check("scores", [shape, fault_in, texts = shape.texts_to_judge(random)] {
    const std::string fault = first_fault(texts, shape, fault_in);
    return fault.empty() ? Verdict(true, 0, "they are right") : Verdict::failure(fault);
  });
}

}  // namespace lab
