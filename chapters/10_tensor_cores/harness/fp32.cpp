#include "../fp32.hpp"

#include "product.hpp"

using namespace stepwise;

Operation fp32_operation() { return precision::operation<precision::Single>(); }

int fp32::run(int argc, char** argv, Launcher<float> launcher) {
  return stepwise::run(argc, argv, fp32_operation().with(launcher));
}

int fp32::run_as_tf32(int argc, char** argv, Launcher<float> launcher) {
  return stepwise::run(argc, argv,
                       precision::operation<precision::TensorFloat>().with(launcher));
}
