// What a texel, one element of a texture, is made of: 1, 2 or 4 channels of one type.
#pragma once

#include "stepwise_cpu/api.h"

enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned,
  cudaChannelFormatKindUnsigned,
  cudaChannelFormatKindFloat,
  cudaChannelFormatKindNone,
};

struct cudaChannelFormatDesc {
  int x, y, z, w;  // the bits of each channel
  cudaChannelFormatKind f;
};

namespace stepwise_cpu {

struct Channels {
  int count, bits;
  cudaChannelFormatKind kind;
};

template <int channels, int bits, cudaChannelFormatKind kind>
struct TexelWith {
  static constexpr bool exists = channels > 0;
  __host__ __device__ static STEPWISE_INLINE Channels get() {
    return {channels, bits, kind};
  }
};

template <class T>
struct TexelType : TexelWith<0, 0, cudaChannelFormatKindNone> {};

#define STEPWISE_TEXEL(T, count, kind) \
  template <>                          \
  struct TexelType<T>                  \
      : TexelWith<count, 8 * sizeof(T) / count, cudaChannelFormatKind##kind> {};
#define STEPWISE_TEXELS(T, name, kind) \
  STEPWISE_TEXEL(T, 1, kind)           \
  STEPWISE_TEXEL(name##1, 1, kind)     \
  STEPWISE_TEXEL(name##2, 2, kind)     \
  STEPWISE_TEXEL(name##4, 4, kind)
STEPWISE_TEXEL(char, 1, Signed)
STEPWISE_TEXELS(signed char, char, Signed)
STEPWISE_TEXELS(unsigned char, uchar, Unsigned)
STEPWISE_TEXELS(short, short, Signed)
STEPWISE_TEXELS(unsigned short, ushort, Unsigned)
STEPWISE_TEXELS(int, int, Signed)
STEPWISE_TEXELS(unsigned, uint, Unsigned)
STEPWISE_TEXELS(float, float, Float)
#undef STEPWISE_TEXELS
#undef STEPWISE_TEXEL

cudaChannelFormatDesc describe(Channels channels);

}  // namespace stepwise_cpu

inline cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}
template <class T>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  return stepwise_cpu::describe(stepwise_cpu::TexelType<T>::get());
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}
