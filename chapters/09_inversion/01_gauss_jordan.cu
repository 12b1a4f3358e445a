// The classroom algorithm. It takes each pivot as it comes, unless that is zero.
// Needs: size at most 4096
#include "inversion.hpp"
#include "kernels/gauss_jordan.cuh"

// [launch]
void launch(const double* a, double* inverse, Index n, Workspace& workspace) {
  gauss_jordan(a, workspace.take<double>(2 * n * n), inverse, n);
}

int main(int argc, char** argv) {
  return inversion::run(argc, argv, launch, inversion::Pivots::as_they_come);
}
// [/launch]
