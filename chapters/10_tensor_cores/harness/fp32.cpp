#include "../fp32.hpp"

#include "product.hpp"

int fp32::run(int argc, char** argv, Launcher<float> launcher) {
  return stepwise::run(argc, argv,
                       stepwise::rounded_product<precision::Single>(launcher));
}

int fp32::run_as_tf32(int argc, char** argv, Launcher<float> launcher) {
  return stepwise::run(argc, argv,
                       stepwise::rounded_product<precision::TensorFloat>(launcher));
}
