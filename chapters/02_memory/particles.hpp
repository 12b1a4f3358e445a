// The operation of reading two of a particle's eight fields, in either of two layouts.
// Sweep: 33554432
// Predict: 4194304
#pragma once

#include "stepwise/step.hpp"

// [layouts]
struct Particle {  // an array of these is an array of structs
  float x, y, z, vx, vy, vz, mass, charge;
};

struct Particles {  // and this is a struct of arrays
  const float *x, *y, *z, *vx, *vy, *vz, *mass, *charge;
};
// [/layouts]

namespace memory {

// momentum[i] = mass * vx of particle i. Layout is const Particle* or Particles.
template <class Layout>
using ParticleLauncher = void (*)(Layout particles, float* momentum, Index n,
                                  Workspace&);

int run_particles(int argc, char** argv, ParticleLauncher<const Particle*> launcher);
int run_particles(int argc, char** argv, ParticleLauncher<Particles> launcher);

}  // namespace memory
