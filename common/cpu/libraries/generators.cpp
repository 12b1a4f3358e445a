// Creating cuRAND's generators, and changing their settings.
#include "libraries/generators.hpp"

#include "libraries/complaints.hpp"
#include "libraries/sobol.hpp"
#include "runtime/errors.hpp"
#include "runtime/handles.hpp"

using namespace stepwise_cpu;
using namespace stepwise_cpu::rng;

namespace {

using Generators = Handles<curandGenerator_st>;

curandStatus_t create(curandGenerator_t* result, curandRngType_t type, bool on_host,
                      Address caller) {
  if (result == nullptr) {
    return refuse(CURAND_STATUS_NOT_INITIALIZED, caller,
                  "pass the generator's address");
  }
  curandGenerator_st generator;
  generator.on_host = on_host;
  if (type == CURAND_RNG_QUASI_SOBOL64) {
    generator.sobol_bits = 64;
  } else if (type == CURAND_RNG_QUASI_SOBOL32 || type == CURAND_RNG_QUASI_DEFAULT) {
    generator.sobol_bits = 32;
  } else if (type != CURAND_RNG_PSEUDO_XORWOW && type != CURAND_RNG_PSEUDO_DEFAULT) {
    return refuse(CURAND_STATUS_TYPE_ERROR, caller,
                  "the CPU backend has only XORWOW and Sobol's sequence");
  }
  *result = Generators::adopt(generator);
  return CURAND_STATUS_SUCCESS;
}

// The states are made anew only if the setting changes.
void change(curandGenerator_st& generator, unsigned long long& setting,
            unsigned long long value) {
  if (setting != value) generator.states.reset();
  setting = value;
}

}  // namespace

curandStatus_t rng::refuse(curandStatus_t status, Address caller,
                           const std::string& what) {
  complain(caller, "cuRAND: " + what);
  return status;
}

curandStatus_t rng::validate(curandGenerator_t generator, Address caller) {
  if (Generators::has(generator)) return CURAND_STATUS_SUCCESS;
  return refuse(CURAND_STATUS_NOT_INITIALIZED, caller,
                "this generator has been destroyed, or was never created");
}

curandStatus_t curandCreateGenerator(curandGenerator_t* generator,
                                     curandRngType_t type) {
  return create(generator, type, false, CALLER);
}
curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator,
                                         curandRngType_t type) {
  return create(generator, type, true, CALLER);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  if (const curandStatus_t status = validate(generator, CALLER)) return status;
  Generators::discard(generator);
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  if (const curandStatus_t status = validate(generator, CALLER)) return status;
  generator->stream = stream;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
  if (const curandStatus_t status = validate(generator, CALLER)) return status;
  if (generator->sobol_bits != 0) {
    return refuse(CURAND_STATUS_TYPE_ERROR, CALLER, "Sobol's sequence has no seed");
  }
  change(*generator, generator->seed, seed);
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator,
                                        unsigned long long offset) {
  if (const curandStatus_t status = validate(generator, CALLER)) return status;
  change(*generator, generator->offset, offset);
  return CURAND_STATUS_SUCCESS;
}

// The orderings that curand.h names are all the same order.
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator,
                                          curandOrdering_t order) {
  if (const curandStatus_t status = validate(generator, CALLER)) return status;
  if ((order == CURAND_ORDERING_QUASI_DEFAULT) != (generator->sobol_bits != 0)) {
    return refuse(CURAND_STATUS_OUT_OF_RANGE, CALLER,
                  "this ordering is for the other kind of generator");
  }
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned dimensions) {
  if (const curandStatus_t status = validate(generator, CALLER)) return status;
  if (generator->sobol_bits == 0) {
    return refuse(CURAND_STATUS_TYPE_ERROR, CALLER, "XORWOW has no dimensions");
  }
  if (dimensions == 0 || dimensions > known_dimensions) {
    return refuse(
        CURAND_STATUS_OUT_OF_RANGE, CALLER,
        dimensions == 0 ? "a point needs a dimension" : too_many_dimensions());
  }
  generator->dimensions = dimensions;
  return CURAND_STATUS_SUCCESS;
}

// On a card this only does early what the first draw would do.
curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return validate(generator, CALLER);
}
