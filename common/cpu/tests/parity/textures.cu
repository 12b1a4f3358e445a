// Textures, surfaces and CUDA arrays. Every weight of a filter here is exact.
#include <numeric>
#include <vector>

#include "show.cuh"

constexpr int most = 16;
float* results;

// Prints what `read` gives for 0, 1, 2 and so on.
template <class Read>
__global__ void apply(Read read, float* out) {
  out[threadIdx.x] = read(threadIdx.x);
}
template <class Read>
void print(const char* name, int count, Read read) {
  apply<<<1, count>>>(read, results);
  const cudaError_t error = cudaDeviceSynchronize();
  printf("%s:", name);
  for (int i = 0; i < count; ++i) printf(" %.5g", results[i]);
  printf("%s\n", error == cudaSuccess ? "" : " FAILED");
}

template <class T>
cudaArray_t array_of(std::vector<T> values, cudaExtent extent, unsigned flags = 0,
                     cudaChannelFormatDesc format = cudaCreateChannelDesc<T>()) {
  cudaMemcpy3DParms copy = {};
  cudaMalloc3DArray(&copy.dstArray, &format, extent, flags);
  copy.extent = {extent.width, extent.height ? extent.height : 1,
                 extent.depth ? extent.depth : 1};
  copy.srcPtr = make_cudaPitchedPtr(values.data(), extent.width * sizeof(T),
                                    extent.width, copy.extent.height);
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
  return copy.dstArray;
}

std::vector<float> counting(int count) {
  std::vector<float> values(count);
  std::iota(values.begin(), values.end(), 1.0f);
  return values;
}

cudaResourceDesc resource_of(cudaArray_t array) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  return resource;
}

cudaTextureObject_t texture_of(cudaResourceDesc resource,
                               cudaTextureFilterMode filter = cudaFilterModePoint,
                               cudaTextureAddressMode mode = cudaAddressModeClamp,
                               bool normalized = false,
                               cudaTextureReadMode read = cudaReadModeElementType) {
  cudaTextureDesc sampling = {{mode, mode, mode}, filter, read};
  sampling.normalizedCoords = normalized;
  sampling.borderColor[0] = 64;
  // A card would blend a line with the border above it.
  if (mode == cudaAddressModeBorder && normalized)
    sampling.addressMode[1] = cudaAddressModeClamp;
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  return texture;
}

// Makes a type for `print`, whose value is an expression in `object` and `i`.
#define READER(Name, ...)                                            \
  struct Name {                                                      \
    unsigned long long object;                                       \
    __device__ float operator()(int i) const { return __VA_ARGS__; } \
  }

READER(Line, tex1D<float>(object, i - 5.25f));
READER(UnitLine, tex1D<float>(object, (i - 5.25f) / 4));
READER(Fine, tex1D<float>(object, 0.5f + (76.125f + i) / 256));

void address_modes() {
  const cudaResourceDesc line = resource_of(array_of(counting(4), {4, 0, 0}));
  const char* names[] = {"wrap", "clamp", "mirror", "border"};
  for (const auto filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
    for (int i = 0; i < 4; ++i) {
      const auto mode = static_cast<cudaTextureAddressMode>(i);
      print(names[i], most, UnitLine{texture_of(line, filter, mode, true)});
    }
  }
  print("wrap, not normalized", most,
        Line{texture_of(line, cudaFilterModePoint, cudaAddressModeWrap)});
  print("8-bit fractions", 3, Fine{texture_of(line, cudaFilterModeLinear)});
}

READER(Plane, tex2D<float>(object, i % 4 * 0.75f, i / 4 * 0.5f + 0.5f));
READER(Volume, tex3D<float>(object, 1, 1, i * 0.5f));
READER(Lines, tex1DLayered<float>(object, 1.5f, i));
READER(Planes, tex2DLayered<float>(object, 1, 1.5f, i));

// Towards each face, and off its centre.
__device__ float towards(cudaTextureObject_t cube, int i) {
  float ray[3];
  const int axis = i / 2 % 3;
  ray[axis] = i % 2 == 0 ? 2 : -2;
  ray[(axis + 1) % 3] = 1;
  ray[(axis + 2) % 3] = i < 6 ? 1 : -1;
  return texCubemap<float>(cube, ray[0], ray[1], ray[2]);
}
READER(Cube, towards(object, i));
READER(Cubes, texCubemapLayered<float>(object, 1, 2, 1, i));

void shapes() {
  const auto make = [](cudaExtent extent, unsigned flags,
                       cudaTextureFilterMode filter) {
    return texture_of(resource_of(array_of(counting(48), extent, flags)), filter,
                      cudaAddressModeClamp, (flags & cudaArrayCubemap) != 0);
  };
  print("2D, point", 12, Plane{make({3, 2, 0}, 0, cudaFilterModePoint)});
  print("2D, linear", 12, Plane{make({3, 2, 0}, 0, cudaFilterModeLinear)});
  print("3D", 7, Volume{make({2, 2, 3}, 0, cudaFilterModeLinear)});
  print("1D layers", 3, Lines{make({4, 0, 3}, cudaArrayLayered, cudaFilterModePoint)});
  print("2D layers", 3,
        Planes{make({2, 2, 3}, cudaArrayLayered, cudaFilterModeLinear)});
  print("cube", 12, Cube{make({2, 2, 6}, cudaArrayCubemap, cudaFilterModePoint)});
  print("cubes", 2,
        Cubes{make({2, 2, 12}, cudaArrayCubemap | cudaArrayLayered,
                   cudaFilterModePoint)});
}

READER(Floats, tex1D<float>(object, i + 0.5f));
READER(Shorts, tex1D<short2>(object, i + 0.5f).y);
READER(Bytes, tex1D<uchar4>(object, i + 0.5f).z);
READER(Colours, tex1D<float4>(object, i + 0.5f).z);

void formats() {
  const auto scaled = [](cudaArray_t array) {
    return texture_of(resource_of(array), cudaFilterModePoint, cudaAddressModeClamp,
                      false, cudaReadModeNormalizedFloat);
  };
  cudaArray_t bytes = array_of<uchar4>({{1, 2, 51, 4}, {5, 6, 255, 8}}, {2, 0, 0});
  cudaArray_t shorts = array_of<short2>({{1, -300}, {2, 300}}, {2, 0, 0});
  cudaArray_t halves = array_of<unsigned short>({0x3e00, 0xc400}, {2, 0, 0}, 0,
                                                cudaCreateChannelDescHalf());
  print("uchar4", 2, Bytes{texture_of(resource_of(bytes))});
  print("uchar4, scaled", 2, Colours{scaled(bytes)});
  print("short2", 2, Shorts{texture_of(resource_of(shorts))});
  print("char, scaled", 4,
        Floats{scaled(array_of<signed char>({-128, -127, 0, 127}, {4, 0, 0}))});
  print("half", 2, Floats{texture_of(resource_of(halves))});
}

READER(Fetch, tex1Dfetch<float>(object, i));

void plain_memory() {
  const std::vector<float> values = counting(6);
  cudaPitchedPtr memory = {};
  cudaMalloc3D(&memory, make_cudaExtent(12, 2, 1));
  cudaMemset3D(memory, 0, make_cudaExtent(12, 2, 1));
  cudaMemcpy2D(memory.ptr, memory.pitch, values.data(), 12, 8, 2,
               cudaMemcpyHostToDevice);
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {memory.ptr, cudaCreateChannelDesc<float>(), 12};
  print("linear memory", 3, Fetch{texture_of(resource)});
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {memory.ptr, cudaCreateChannelDesc<float>(), 3, 2,
                          memory.pitch};
  const cudaTextureObject_t texture = texture_of(resource, cudaFilterModeLinear);
  print("pitched memory", 12, Plane{texture});
  cudaDestroyTextureObject(texture);
  cudaFree(memory.ptr);
}

__global__ void double_texels(cudaSurfaceObject_t surface) {
  const int x = threadIdx.x * sizeof(float), y = threadIdx.y;
  float value;
  surf2Dread(&value, surface, x, y, cudaBoundaryModeZero);
  surf2Dwrite(2 * value, surface, x, y, cudaBoundaryModeZero);
}
READER(Clamped, surf2Dread<float>(object, 4 * (i - 1), 1, cudaBoundaryModeClamp));
READER(Zeroed, surf2Dread<float>(object, 4 * (i - 1), 1, cudaBoundaryModeZero));

void surfaces_and_copies() {
  cudaArray_t array = array_of(counting(6), {3, 2, 0}, cudaArraySurfaceLoadStore);
  const cudaResourceDesc resource = resource_of(array);
  cudaSurfaceObject_t surface = 0;
  cudaCreateSurfaceObject(&surface, &resource);
  double_texels<<<1, dim3(4, 4)>>>(surface);
  print("surface, clamped", 5, Clamped{surface});
  print("surface, zeroed", 5, Zeroed{surface});
  cudaDestroySurfaceObject(surface);

  float host[6] = {-1, -2};
  cudaArray_t other = array_of(counting(6), {3, 2, 0});
  cudaMemcpy2DToArray(other, 0, 0, host, 4, 4, 2, cudaMemcpyHostToDevice);
  cudaMemcpy2DArrayToArray(other, 4, 0, array, 4, 1, 8, 1);
  cudaMemcpy2DFromArray(host, 12, other, 0, 0, 12, 2, cudaMemcpyDeviceToHost);
  printf("copies:");
  for (const float value : host) printf(" %g", value);
  printf("\n");
  cudaFreeArray(array);
}

int main() {
  results = managed<float>(most);
  address_modes();
  shapes();
  formats();
  plain_memory();
  surfaces_and_copies();
  printf("%s\n", cudaGetErrorName(cudaGetLastError()));
}
