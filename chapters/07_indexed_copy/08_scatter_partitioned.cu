// A tuned scatter. Two passes deal the values out by where they are going; then each
// block assembles one window of the destination in shared memory, and writes it whole.
// Needs: operation scatter
#include "kernels/deal.cuh"
#include "stepwise/device.hpp"

// A window of values fills 32 KiB of shared memory.
template <class T>
constexpr int window_bits = sizeof(T) == 4 ? 13 : 12;

// [order]
// Whether all offsets lie as near `start` as in a list with two parcels for each
// sector. Dealing would then cost more than it saves. All threads must call.
template <class T>
__device__ bool all_near(const Parcel<T> (&mine)[per_thread<T>], Index start) {
  constexpr Index sector = 32 / sizeof(T), reach = tile<T> * sector / 2;
  bool so_far = true;
  for (const Parcel<T>& parcel : mine) {
    so_far = so_far && start - reach < parcel.offset && parcel.offset < start + reach;
  }
  return __syncthreads_and(so_far);
}
// [/order]

template <class T, class I>
__global__ void __launch_bounds__(threads, 2)
    deal_to_regions(Destination<T> to, Indices<I> indices, Source<T> values,
                    Bins<T> regions) {
  const Index first = Index{blockIdx.x} * tile<T>;
  const int count = min(indices.count - first, Index{tile<T>});
  Parcel<T> mine[per_thread<T>] = {};
  for_my_items<threads, per_thread<T>>(count, [&](int i, int j) {
    mine[i].offset = indices.data[first + j];
    mine[i].value = values[first + j];
  });
  // So far they are indices. Translating them comes last, so as not to delay a load.
  for (Parcel<T>& parcel : mine) parcel.offset = indices.offset_of(parcel.offset);
  if (count == tile<T> && all_near<T>(mine, indices[first])) {
    for (const Parcel<T>& parcel : mine) to[parcel.offset] = parcel.value;
  } else {
    deal(mine, count, regions, 0);
  }
}

// [windows]
template <class T>
__global__ void __launch_bounds__(threads, 2)
    deal_to_windows(Bins<T> regions, Bins<T> windows) {
  const unsigned first = blockIdx.x * tile<T>;
  const unsigned region = regions.bin_of(first);
  const unsigned end = regions.start_of(region) + regions.fills[region];
  if (first >= end) return;
  const int count = min(end - first, unsigned{tile<T>});
  Parcel<T> mine[per_thread<T>] = {};
  for_my_items<threads, per_thread<T>>(
      count, [&](int i, int j) { mine[i] = regions.parcels[first + j]; });
  deal(mine, count, windows, windows.bin_of(regions.start_of(region)));
}
// [/windows]

// [assemble]
template <class T>
__global__ void assemble(Destination<T> to, Bins<T> windows) {
  constexpr int full_size = 1 << window_bits<T>;
  __shared__ T window[full_size];
  const Index first = Index{blockIdx.x} * full_size;
  const int size = min(to.size - first, Index{full_size});
  const int count = windows.fills[blockIdx.x];
  if (count == 0) return;
  if (count < size) {  // some elements keep their old values
    for (int j = threadIdx.x; j < size; j += threads) window[j] = to[first + j];
    __syncthreads();  // an old value must not land on a new one
  }
  for (int j = threadIdx.x; j < count; j += threads) {
    const Parcel<T> parcel = windows.parcels[first + j];
    window[parcel.offset % full_size] = parcel.value;
  }
  __syncthreads();  // the window is complete
  for (int j = threadIdx.x; j < size; j += threads) to[first + j] = window[j];
}
// [/assemble]

template <class T, class I>
void launch(Destination<T> to, Indices<I> indices, Source<T> values, Workspace& space) {
  using stepwise::blocks_for;
  const Index window = Index{1} << window_bits<T>;
  const bool cached = to.size * sizeof(T) <= 0.6 * stepwise::device().l2_bytes;
  const bool sparse = indices.count * 4 < to.size;
  const bool reachable = to.size <= window * bins * bins;  // so 32 bits are enough
  if (cached || sparse || !reachable) {
    scatter<<<blocks_for(indices.count, threads), threads>>>(to, indices, values);
    return stepwise::check_launch();
  }
  int bits = 0;  // each pass deals to at most 2^bits bins
  for (Index used = 1; window * used * used < to.size; used *= 2) ++bits;
  const Bins<T> regions = empty_bins<T>(to.size, window_bits<T> + bits, space);
  const Bins<T> windows = empty_bins<T>(to.size, window_bits<T>, space);
  const unsigned tiles = blocks_for(indices.count, tile<T>);
  deal_to_regions<<<tiles, threads>>>(to, indices, values, regions);
  stepwise::check_launch();
  deal_to_windows<<<blocks_for(to.size, tile<T>), threads>>>(regions, windows);
  stepwise::check_launch();
  assemble<<<blocks_for(to.size, window), threads>>>(to, windows);
  stepwise::check_launch();
}

int main(int argc, char** argv) {
  return indexed_copy::run_scatter(argc, argv, [](auto&&... all) { launch(all...); });
}
