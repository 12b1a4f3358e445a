// A scatter-add that loses one term must fail, however much rounding its input allows.
#include "../scatter_add.hpp"
#include "support/catch.hpp"
#include "support/planted.hpp"

using namespace stepwise;
using namespace stepwise::test;

Operation scatter_add_operation();

static void launch(Destination<float> to, Indices<int> indices, Source<float> values,
                   Workspace&) {
  auto sums = fetched(to.data, to.size);
  const auto places = fetched(indices.data, indices.count);
  const auto terms = fetched(values.data, values.size);
  for (Index i = 0; i < indices.count; ++i) sums[places[i]] += i == lost ? 0 : terms[i];
  deliver(sums, to.data);
}

TEST_CASE("a lost term is found among many at one index", "[device]") {
  const Scratch scratch;
  write_matrix(scratch.path("to.npy"), Matrix<float>(3, 1, 0.5F));
  write_matrix(scratch.path("at.npy"), Matrix<int>(20000, 1, 1));
  write_matrix(scratch.path("add.npy"), Matrix<float>(20000, 1, 0.7F));
  require_found(scatter_add_operation().with(launch), 777,
                {"-i", scratch.path("to.npy"), "-i", scratch.path("at.npy"), "-i",
                 scratch.path("add.npy")});
}
