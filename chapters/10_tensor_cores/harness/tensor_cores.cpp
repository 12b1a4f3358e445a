#include "../tensor_cores.hpp"

#include "product.hpp"

using namespace stepwise;

Operation tensor_cores_operation() { return precision::operation<precision::Brain>(); }

int tensor_cores::run(int argc, char** argv, Launcher<Bf16> launcher) {
  return stepwise::run(argc, argv, tensor_cores_operation().with(launcher));
}

int tensor_cores::run(int argc, char** argv, Launcher<Fp16> launcher) {
  return stepwise::run(argc, argv,
                       precision::operation<precision::Half>().with(launcher));
}
