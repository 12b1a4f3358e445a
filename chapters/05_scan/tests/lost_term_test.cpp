// A scan that loses one term must fail, however much rounding its input allows.
#include "../scan.hpp"
#include "support/planted.hpp"

using namespace stepwise;
using namespace stepwise::test;

Operation scan_operation();

namespace {

void launch(const float* values, float* sums, Index n, Workspace&) {
  double total = 0;
  std::vector<float> terms = fetched(values, n);
  for (Index i = 0; i < n; ++i) terms[i] = total += i == lost ? 0 : terms[i];
  deliver(terms, sums);
}

}  // namespace

TEST_CASE("a lost term is found late in a long scan", "[device]") {
  require_found(scan_operation().with(launch), 999000,
                {"--size", "1e6", "--values", "positive"});
}
