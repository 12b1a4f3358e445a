#include "scattered.hpp"

namespace indexed_copy {

int run_scatter(int argc, char** argv, const Launchers<Scatter>& launchers) {
  const std::string summary =
      "destination[indices[i]] = values[i]. No index may repeat.";
  return run(argc, argv,
             scatter_operation<Scattered>(summary, launchers, Repeats::refused));
}

}  // namespace indexed_copy
