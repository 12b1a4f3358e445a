// Tuned: a cluster eliminates a narrow panel in one launch, tensor cores do the
// updates, and the work on the next wide panel overlaps this one's update.
// Needs: sm_90, CUDA 12.1
#include "inversion.hpp"
#include "kernels/cluster_panel.cuh"
#include "kernels/tensor_update.cuh"
#include "stepwise/stream.hpp"

// [wide]
constexpr int wide = 256;

// The blocked algorithm, confined to the columns of one wide panel.
void eliminate_wide(Square a, Columns panel, Order order, PivotRows rows,
                    cudaStream_t stream) {
  for (Columns rest = panel; rest.count() > 0;) {
    const Columns narrow = eliminate_some(a, rest, order, stream);
    take_pivot_rows(a, narrow, panel, order, rows, stream);
    update_columns({a, narrow, rows, panel, /*skipped=*/narrow}, stream);
    rest.first = narrow.end;
  }
}
// [/wide]

// [launch]
void launch(const double* input, double* inverse, Index n, Workspace& workspace) {
  using namespace stepwise;
  static const Stream urgent = make_urgent_stream();
  cudaStream_t usual = nullptr;  // the default stream
  const Square a = copied(input, inverse, n);
  const Order order = empty_order(n, workspace);
  const PivotRows rows(wide, n, workspace), narrow_rows(32, n, workspace);

  const Columns all{0, n};
  Columns panel = all.leading(wide);
  eliminate_wide(a, panel, order, narrow_rows, usual);
  while (panel.count() > 0) {
    const Columns next = Columns{panel.end, n}.leading(wide);
    take_pivot_rows(a, panel, all, order, rows, usual);
    update_columns({a, panel, rows, next, /*skipped=*/panel}, usual);

    run_after(urgent.get(), usual);  // from here the two work on different columns
    const Columns both{panel.first, next.end};
    update_columns({a, panel, rows, all, /*skipped=*/both}, usual);
    eliminate_wide(a, next, order, narrow_rows, urgent.get());
    run_after(usual, urgent.get());
    panel = next;
  }
  put_in_order(a, order, workspace);
}
// [/launch]

int main(int argc, char** argv) { return inversion::run(argc, argv, launch); }
