// The kernels of trials.cu. Most are faulty in one way, as a beginner's might be.
#pragma once

constexpr int threads = 256;

__device__ inline int number() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void saxpy(const float* x, float* y, int stride) {
  y[number() * stride] += 2 * x[number() * stride];
}

__global__ void add_all(const float* x, float* y, int count) {
  for (int i = number(); i < count; i += gridDim.x * blockDim.x) y[i] += x[i];
}

__global__ void sum_alone(const float* x, float* y, int count) {
  float sum = 0;
  for (int i = 0; i < count; ++i) sum += x[i];
  *y = sum;
}

__global__ void add_chunk(const float* x, float* y, int each) {
  for (int i = number() * each; i < (number() + 1) * each; ++i) y[i] += x[i];
}

template <class T>
__global__ void count(T* counters, int different) {
  atomicAdd(&counters[number() % different * 32], T{1});
}

__global__ void count_once(unsigned* counter) { atomicAdd(counter, 1); }

__global__ void count_in_shared(float* y, int trips) {
  __shared__ float total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  for (int i = 0; i < trips; ++i) atomicAdd(&total, 1.0f);
  __syncthreads();
  if (threadIdx.x == 0) y[blockIdx.x] = total;
}

__global__ void read_banks(float* y, int stride, int trips) {
  __shared__ float values[2048];
  for (int i = threadIdx.x; i < 2048; i += threads) values[i] = i;
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < trips; ++i) sum += values[threadIdx.x % 32 * stride + i % 1024];
  y[number()] = sum;
}

template <class T>
__global__ void iterate(T* y, T factor, int trips) {
  T value = number();
  for (int i = 0; i < trips; ++i) value = value * factor + 1;
  y[number()] = value;
}

__global__ void shift_bits(unsigned* y, int trips) {
  unsigned bits = number() + 1;
  for (int i = 0; i < trips; ++i) {
    bits ^= bits << 13;
    bits ^= bits >> 17;
    bits ^= bits << 5;
  }
  y[number()] = bits;
}

__global__ void call_functions(float* y, int trips) {
  float value = 0.001f * threadIdx.x;
  for (int i = 0; i < trips; ++i) value = sinf(value) + expf(-value) / sqrtf(value + 2);
  y[number()] = value;
}

__global__ void blur(const float* x, float* y, int side) {
  const int row = number() / side, col = number() % side;
  float sum = 0;
  for (int r = max(row - 2, 0); r <= min(row + 2, side - 1); ++r) {
    for (int c = max(col - 2, 0); c <= min(col + 2, side - 1); ++c)
      sum += x[r * side + c];
  }
  y[number()] = sum / 25;
}

__global__ void sum_rows(const float* x, float* y, int cols) {
  float sum = 0;
  for (int col = 0; col < cols; ++col) sum += x[number() * cols + col];
  y[number()] = sum;
}

__global__ void attract(const float4* bodies, float* y, int count) {
  const float4 own = bodies[number()];
  float pull = 0;
  for (int i = 0; i < count; ++i) {
    const float4 other = bodies[i];
    const float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
    const float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
    pull += dx * other.w * inverse * inverse * inverse;
  }
  y[number()] = pull;
}

__global__ void mandelbrot(unsigned* y, int side) {
  const int col = number() % side, row = number() / side;
  const float re = 3.0f * col / side - 2, im = 3.0f * row / side - 1.5f;
  float a = 0, b = 0;
  int trips = 0;
  for (; trips < 500 && a * a + b * b < 4; ++trips) {
    const float next = a * a - b * b + re;
    b = 2 * a * b + im;
    a = next;
  }
  y[number()] = trips;
}

__global__ void divide(unsigned* y, unsigned first, int trips) {
  unsigned sum = 0;
  for (int i = 0; i < trips; ++i) sum += (number() + sum) % (first + i);
  y[number()] = sum;
}

__global__ void follow_links(const unsigned* links, unsigned* y, unsigned count,
                             int trips) {
  unsigned at = number();
  for (int i = 0; i < trips; ++i) at = (at * 2654435761U + links[at]) & (count - 1);
  y[number()] = at;
}
