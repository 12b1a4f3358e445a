// Blocked: 64 columns are eliminated within their own panel, and then one matrix
// product does to the other columns what 64 passes would have done.
// Needs: size at most 8192
#include "inversion.hpp"
#include "kernels/panel.cuh"
#include "kernels/pivot_rows.cuh"

// [update]
constexpr int width = 64;            // of a panel, and of a square tile of the update
constexpr int side = 16;             // a block is side x side threads
constexpr int patch = width / side;  // and a thread sums patch x patch elements

// The other columns += panel * rows.
__global__ void update(Square a, Columns panel, PivotRows rows) {
  __shared__ double left[width][side], right[side][width];
  const stepwise::Corner tile = stepwise::tile_corner(a.n, width, width);
  if (tile.col == panel.first) return;
  const int x = threadIdx.x, y = threadIdx.y;

  double sums[patch][patch] = {};
  for (Index slab = 0; slab < panel.count(); slab += side) {
    for (int i = 0; i < width; i += side) {
      const Index row = tile.row + i + y, col = panel.first + slab + x;
      left[i + y][x] = row < a.n && col < panel.end ? a(row, col) : 0;
      right[y][i + x] = rows(slab + y, tile.col + i + x);
    }
    __syncthreads();  // the slabs are complete
    for (int k = 0; k < side; ++k) {
      for (int i = 0; i < patch; ++i) {
        for (int j = 0; j < patch; ++j) {
          sums[i][j] += left[i * side + y][k] * right[k][j * side + x];
        }
      }
    }
    __syncthreads();  // and used up
  }

  for (int i = 0; i < patch; ++i) {
    for (int j = 0; j < patch; ++j) {
      const Index row = tile.row + i * side + y, col = tile.col + j * side + x;
      if (row < a.n && col < a.n) a(row, col) += sums[i][j];
    }
  }
}
// [/update]

// [launch]
void launch(const double* input, double* inverse, Index n, Workspace& workspace) {
  using namespace stepwise;
  const Square a = copied(input, inverse, n);
  const Order order = empty_order(n, workspace);
  const PivotRows rows(width, n, workspace);
  for (Index first = 0; first < n; first += width) {
    const Columns panel = Columns{first, n}.leading(width);
    eliminate_by_columns(a, panel, order);
    take_pivot_rows(a, panel, {0, n}, order, rows);
    update<<<tile_count(n, n, width, width), dim3(side, side)>>>(a, panel, rows);
    check_launch();
  }
  put_in_order(a, order, workspace);
}
// [/launch]

int main(int argc, char** argv) { return inversion::run(argc, argv, launch); }
