// A scatter-add that loses one term must fail, however much rounding its input allows.
#include "../scatter_add.hpp"
#include "support/planted.hpp"

using namespace stepwise;
using namespace stepwise::test;

Operation scatter_add_operation();

template <class T>
static void launch(Destination<T> to, Indices<int> indices, Source<T> values,
                   Workspace&) {
  auto sums = fetched(to.data, to.size);
  const auto places = fetched(indices.data, indices.count);
  const auto terms = fetched(values.data, values.size);
  for (Index i = 0; i < indices.count; ++i) sums[places[i]] += i == lost ? 0 : terms[i];
  deliver(sums, to.data);
}

TEST_CASE("a lost term is found among many at one index", "[device]") {
  const Scratch scratch;
  require_found(scatter_add_operation().with(launch<float>), 777,
                {"-i", scratch.write("to.npy", Matrix<float>(3, 1, 0.5F)), "-i",
                 scratch.write("at.npy", Matrix<int>(20000, 1, 1)), "-i",
                 scratch.write("add.npy", Matrix<float>(20000, 1, 0.7F))});
}

TEST_CASE("and among doubles that are all too large for a float", "[device]") {
  const Scratch scratch;
  require_found(scatter_add_operation().with(launch<double>), 0,
                {"-i", scratch.write("to.csv", "1e300"), "-i",
                 scratch.write("at.csv", "0"), "-i", scratch.write("add.csv", "1e50")});
}
