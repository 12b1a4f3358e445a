#include "../scatter.hpp"

#include "update.hpp"

using namespace indexed_copy;

Operation scatter_operation() {
  return indexed_operation("destination[indices[i]] = values[i]. No index may repeat.",
                           scatter_inputs, pose_scatter<Repeats::refused>);
}

int indexed_copy::run_scatter(int argc, char** argv,
                              const Launchers<Scatter>& launchers) {
  return stepwise::run(argc, argv, with_all(scatter_operation(), launchers));
}
