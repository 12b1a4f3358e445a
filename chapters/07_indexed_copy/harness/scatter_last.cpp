#include "../scatter_last.hpp"

#include "scattered.hpp"

namespace indexed_copy {

int run_scatter_last(int argc, char** argv, const Launchers<Scatter>& launchers) {
  const std::string summary =
      "destination[indices[i]] = values[i]. The last of equal indices wins.";
  return run(argc, argv,
             scatter_operation<Scattered>(summary, launchers, Repeats::allowed));
}

}  // namespace indexed_copy
