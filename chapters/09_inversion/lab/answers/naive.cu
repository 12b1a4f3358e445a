// One thread finds the pivot, and then each row has a thread.
#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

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

__global__ void choose(System system, Index step) { raise_pivot(system, step); }

__global__ void clear_column(System system, Index step) {
  const Index row = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (row < system.n && row != step) eliminate(system, step, row);
}

void launch(double* a, double* b, Index n, Index sides, Workspace&) {
  const System system{a, b, n, sides};
  for (Index step = 0; step < n; ++step) {
    choose<<<1, 1>>>(system, step);
    clear_column<<<stepwise::blocks_for(n, 32), 32>>>(system, step);
  }
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
