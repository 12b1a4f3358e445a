// A 16-bit product that loses one term of one entry must fail, though the rounding of
// that entry is larger than the term.
#include "../harness/product.hpp"
#include "support/planted.hpp"

using namespace stepwise;
using namespace stepwise::test;

namespace {

template <class T>
void launch(const T* a, const T* b, T* c, Shape shape, Workspace&) {
  const auto [m, n, k] = shape;
  const std::vector<T> left = fetched(a, m * k), right = fetched(b, k * n);
  std::vector<T> result;
  for (Index entry = 0; entry < m * n; ++entry) {
    float sum = 0;
    for (Index i = 0; i < k; ++i) {
      if (i == lost && entry == n + 1) continue;
      sum += float{left[entry / n * k + i]} * float{right[i * n + entry % n]};
    }
    result.emplace_back(sum);
  }
  deliver(result, c);
}

}  // namespace

TEST_CASE("a lost term is found in a long 16-bit sum", "[device]") {
  const Index term = GENERATE(0, 4096, 8191);
  const Arguments flags{"--size", "3x4x8192", "--values",
                        GENERATE("signed", "positive")};
  require_found(precision::operation<precision::Half>().with(launch<Fp16>), term,
                flags);
  if (device().architecture >= 80) {
    require_found(precision::operation<precision::Brain>().with(launch<Bf16>), term,
                  flags);
  }
}
