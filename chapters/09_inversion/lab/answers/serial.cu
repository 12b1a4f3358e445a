// One thread does everything.
#include "lab/lab.hpp"

// A with B to its right, as one matrix.
struct System {
  double *a, *b;
  Index n, sides;

  __device__ double& at(Index row, Index col) const {
    return col < n ? a[row * n + col] : b[row * sides + col - n];
  }
};

__device__ void raise_pivot(System system, Index step) {
  Index best = step;
  for (Index row = step; row < system.n; ++row) {
    if (fabs(system.at(row, step)) > fabs(system.at(best, step))) best = row;
  }
  const double pivot = system.at(best, step);
  for (Index col = step; col < system.n + system.sides; ++col) {
    const double raised = system.at(best, col);
    system.at(best, col) = system.at(step, col);
    system.at(step, col) = raised / pivot;
  }
}

__device__ void eliminate(System system, Index step, Index row) {
  const double factor = system.at(row, step);
  for (Index col = step + 1; col < system.n + system.sides; ++col)
    system.at(row, col) -= factor * system.at(step, col);
}

__global__ void solve(System system) {
  for (Index step = 0; step < system.n; ++step) {
    raise_pivot(system, step);
    for (Index row = 0; row < system.n; ++row) {
      if (row != step) eliminate(system, step, row);
    }
  }
}

void launch(double* a, double* b, Index n, Index sides, Workspace&) {
  solve<<<1, 1>>>({a, b, n, sides});
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
