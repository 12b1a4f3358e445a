// A sum that loses one term must fail, however much rounding its input allows.
#include "../reduction.hpp"
#include "support/planted.hpp"

using namespace stepwise;
using namespace stepwise::test;

Operation reduction_operation();

namespace {

void launch(const float* values, Index n, float* sum, Workspace&) {
  double total = 0;
  const std::vector<float> terms = fetched(values, n);
  for (Index i = 0; i < n; ++i) total += i == lost ? 0 : terms[i];
  deliver<float>({static_cast<float>(total)}, sum);
}

}  // namespace

TEST_CASE("a lost term is found in a long file, and among drawn values", "[device]") {
  const Scratch scratch;
  Matrix<float> values(300000, 1, 0.7F);
  values[1234] = 1e-9F;
  const Arguments file{"-i", scratch.write("long.npy", values)};
  const Operation operation = reduction_operation().with(launch);
  require_found(operation, 1234, file);
  require_found(operation, 299999, file);
  require_found(operation, 0, {"--size", "1e6", "--values", "positive"});
}
