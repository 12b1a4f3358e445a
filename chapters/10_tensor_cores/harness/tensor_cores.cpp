#include "../tensor_cores.hpp"

#include "product.hpp"

int tensor_cores::run(int argc, char** argv, Launcher<Fp16> launcher) {
  return stepwise::run(argc, argv,
                       stepwise::rounded_product<precision::Half>(launcher));
}

int tensor_cores::run(int argc, char** argv, Launcher<Bf16> launcher) {
  return stepwise::run(argc, argv,
                       stepwise::rounded_product<precision::Brain>(launcher));
}
