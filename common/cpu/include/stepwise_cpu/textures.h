// Texture and surface objects, and the functions with which kernels use them.
#pragma once

#include <cstddef>

#include "stepwise_cpu/arrays.h"

using cudaTextureObject_t = unsigned long long;
using cudaSurfaceObject_t = unsigned long long;

enum cudaResourceType {
  cudaResourceTypeArray = 0,
  cudaResourceTypeLinear = 2,
  cudaResourceTypePitch2D = 3,
};

struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      std::size_t sizeInBytes;
    } linear;
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      std::size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
  unsigned flags;
};

enum cudaTextureAddressMode {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder,
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaSurfaceBoundaryMode {
  cudaBoundaryModeZero,
  cudaBoundaryModeClamp,
  cudaBoundaryModeTrap,
};

struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int sRGB;  // must be 0
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;  // this and the rest matter only to mipmaps
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};

struct cudaResourceViewDesc;  // not supported: pass null

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture,
                                    const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* view);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const cudaResourceDesc* resource);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface);

namespace stepwise_cpu {

// The function with which a kernel reads a texture, and its arguments.
struct Lookup {
  enum Kind { by_index, line, plane, volume, cube } kind;
  int index;  // of the texel for `by_index`, and otherwise of the layer
  float x, y, z;
};

__device__ void sample_texture(void* result, Channels wanted,
                               cudaTextureObject_t texture, Lookup lookup);
__device__ void read_surface(void* value, int bytes, cudaSurfaceObject_t surface,
                             int3 at, cudaSurfaceBoundaryMode mode);
__device__ void write_surface(const void* value, int bytes, cudaSurfaceObject_t surface,
                              int3 at, cudaSurfaceBoundaryMode mode);

}  // namespace stepwise_cpu

#ifdef __CUDACC__

#define STEPWISE_LIST(...) __VA_ARGS__

// Each function either returns its value, or stores it through a first argument.
#define STEPWISE_TEXTURE(name, parameters, kind, ...)                                \
  template <class T>                                                                 \
  __device__ STEPWISE_INLINE T name(cudaTextureObject_t texture,                     \
                                    STEPWISE_LIST parameters) {                      \
    static_assert(stepwise_cpu::TexelType<T>::exists,                                \
                  "a texel cannot be of this type");                                 \
    T value;                                                                         \
    stepwise_cpu::sample_texture(&value, stepwise_cpu::TexelType<T>::get(), texture, \
                                 {stepwise_cpu::Lookup::kind, __VA_ARGS__});         \
    return value;                                                                    \
  }                                                                                  \
  template <class T, class... Coordinates>                                           \
  __device__ STEPWISE_INLINE void name(T* result, cudaTextureObject_t texture,       \
                                       Coordinates... at) {                          \
    *result = name<T>(texture, at...);                                               \
  }
STEPWISE_TEXTURE(tex1Dfetch, (int index), by_index, index, 0, 0, 0)
STEPWISE_TEXTURE(tex1D, (float x), line, 0, x, 0, 0)
STEPWISE_TEXTURE(tex2D, (float x, float y), plane, 0, x, y, 0)
STEPWISE_TEXTURE(tex3D, (float x, float y, float z), volume, 0, x, y, z)
STEPWISE_TEXTURE(texCubemap, (float x, float y, float z), cube, 0, x, y, z)
STEPWISE_TEXTURE(tex1DLayered, (float x, int layer), line, layer, x, 0, 0)
STEPWISE_TEXTURE(tex2DLayered, (float x, float y, int layer), plane, layer, x, y, 0)
STEPWISE_TEXTURE(texCubemapLayered, (float x, float y, float z, int layer), cube, layer,
                 x, y, z)
#undef STEPWISE_TEXTURE

// On a surface, x counts bytes.
#define STEPWISE_SURFACE(name, parameters, ...)                                      \
  template <class T>                                                                 \
  __device__ STEPWISE_INLINE T name##read(                                           \
      cudaSurfaceObject_t surface, STEPWISE_LIST parameters,                         \
      cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                         \
    T value;                                                                         \
    stepwise_cpu::read_surface(&value, sizeof(T), surface, {__VA_ARGS__}, mode);     \
    return value;                                                                    \
  }                                                                                  \
  template <class T, class... Rest>                                                  \
  __device__ STEPWISE_INLINE void name##read(T* result, cudaSurfaceObject_t surface, \
                                             Rest... rest) {                         \
    *result = name##read<T>(surface, rest...);                                       \
  }                                                                                  \
  template <class T>                                                                 \
  __device__ STEPWISE_INLINE void name##write(                                       \
      T value, cudaSurfaceObject_t surface, STEPWISE_LIST parameters,                \
      cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                         \
    stepwise_cpu::write_surface(&value, sizeof(T), surface, {__VA_ARGS__}, mode);    \
  }
STEPWISE_SURFACE(surf1D, (int x), x, 0, 0)
STEPWISE_SURFACE(surf2D, (int x, int y), x, y, 0)
STEPWISE_SURFACE(surf3D, (int x, int y, int z), x, y, z)
STEPWISE_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
#undef STEPWISE_SURFACE
#undef STEPWISE_LIST

#endif
