// What the checker's build changes, or the checker passes over: loops of every kind,
// tests of alignment and of division, and words that are read again and again.
struct Pair {
  int key, value;
};

__device__ int shared_read(int i) {
  __shared__ int words[64];
  words[threadIdx.x] = i;
  __syncthreads();
  int sum = 0;
  for (int k = 0; k < 8; ++k) sum += words[k] + words[2 * threadIdx.x % 64];
  return sum;
}

__global__ void loops(const Pair* pairs, int* out) {
  const int me = static_cast<int>(threadIdx.x);
  int sum = shared_read(me);
  for (int i = 0; i < me % 3; ++i) sum += pairs[i].key;
  int left = me % 5;
  while (left-- > 3) sum += pairs[left].key;
  for (left = me % 5 - 1; left >= 0; --left) {
    if (left == 2) continue;
    if (pairs[left].value == 0 && me > 40) break;
    sum += pairs[me].value / (left + 1);
  }
  do {
    sum += pairs[0].key;
  } while (++left < me % 4);
again:
  if (++left < me % 7) goto again;
  switch (me % 3) {
    case 0:
      sum += pairs[me].key;
      break;
    case 1:
      return;
    default:
      break;
  }
  out[blockIdx.x * 64 + me] = sum;
}

// The lanes grow impatient at different times, since only some change the maximum.
__global__ void long_loop(const Pair* pairs, int* most) {
  const int me = static_cast<int>(threadIdx.x);
  for (int i = 0; i < 600; ++i) atomicMax(most, me == 3 ? i : pairs[me].key);
}

// The plain read is only a first guess, and so no race.
__global__ void guess_and_swap(int* total) {
  int seen = *total;
  for (int guess = seen - 1; guess != seen;) {
    guess = seen;
    seen = atomicCAS(total, guess, guess + 1);
  }
}

// Lanes that use 8 and 16 bytes are served a half or a quarter of the warp at a time.
__global__ void wide(float* out) {
  __shared__ float4 quads[128];
  __shared__ double halves[128];
  const unsigned me = threadIdx.x;
  for (unsigned i = me; i < 128; i += 32) quads[i] = make_float4(1, 2, 3, 4);
  for (unsigned i = 0; i < 4; ++i) halves[4 * me + i] = 1;
  __syncthreads();
  const float4 apart = quads[2 * me];
  const float4 in_pairs = quads[me / 2 * 4];
  out[me] = apart.x + in_pairs.y + static_cast<float>(halves[me / 2 * 2]);
}

int main() {
  Pair* pairs = nullptr;
  int* out = nullptr;
  cudaMalloc(&pairs, 64 * sizeof(Pair));
  cudaMalloc(&out, 128 * sizeof(int));
  cudaMemset(pairs, 0, 64 * sizeof(Pair));
  cudaMemset(out, 0, 128 * sizeof(int));
  loops<<<2, 64>>>(pairs, out);
  long_loop<<<1, 32>>>(pairs, out);
  guess_and_swap<<<1, 32>>>(out);
  wide<<<1, 32>>>(reinterpret_cast<float*>(out));
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
