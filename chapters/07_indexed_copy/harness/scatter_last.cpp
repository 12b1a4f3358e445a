#include "../scatter_last.hpp"

#include "update.hpp"

using namespace indexed_copy;

Operation scatter_last_operation() {
  return indexed_operation(
      "destination[indices[i]] = values[i]. The last of equal indices wins.",
      scatter_inputs, pose_scatter<Repeats::allowed>);
}

int indexed_copy::run_scatter_last(int argc, char** argv,
                                   const Launchers<Scatter>& launchers) {
  return stepwise::run(argc, argv, with_all(scatter_last_operation(), launchers));
}
