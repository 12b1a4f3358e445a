// The texture unit: from a kernel's coordinates to texels, and from texels to a value.
#include <cmath>
#include <cstdint>
#include <cstring>

#include "libraries/complaints.hpp"
#include "libraries/texture_objects.hpp"
#include "runtime/errors.hpp"
#include "scheduler/thread.hpp"
#include "stepwise_cpu/narrow_float.h"

namespace stepwise_cpu {
namespace {

// As in a card's registers, each channel is a 32-bit integer or the bits of a float.
using Texel = std::array<std::uint32_t, 4>;

template <class To, class From>
To same_bits(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

bool gives_floats(const Image& image) {
  return image.channels.kind == cudaChannelFormatKindFloat ||
         image.sampling.readMode == cudaReadModeNormalizedFloat;
}

// For a channel of 8 or 16 bits.
std::uint32_t widen_channel(const Image& image, const std::byte* first) {
  const auto [count, bits, kind] = image.channels;
  std::uint16_t word = std::to_integer<std::uint16_t>(*first);
  if (bits == 16) std::memcpy(&word, first, sizeof word);
  if (kind == cudaChannelFormatKindFloat) {
    return same_bits<std::uint32_t>(widen(word, 10));
  }
  const int largest =
      (1 << (kind == cudaChannelFormatKindSigned ? bits - 1 : bits)) - 1;
  int value = word;
  if (value > largest) value -= 1 << bits;  // a negative number
  if (!gives_floats(image)) return value;
  const float scaled = static_cast<float>(value) / static_cast<float>(largest);
  return same_bits<std::uint32_t>(std::max(scaled, -1.0F));
}

constexpr long border = -1;

// The functions that every filtered value passes through are inlined, for speed.
STEPWISE_INLINE Texel read_texel(const Image& image, long x, long y, long z,
                                 Address code) {
  if (x == border || y == border || z == border) {
    return same_bits<Texel>(image.sampling.borderColor);
  }
  const std::size_t bytes = bytes_of(image.channels);
  const std::byte* first = image.layout.at(x * bytes, y, z);
  announce_texel(image, first, bytes, Use::read, code);
  const auto channel = [&](int i) {
    std::uint32_t word = 0;
    if (i >= image.channels.count) return word;
    const std::byte* place = first + i * image.channels.bits / 8;
    if (image.channels.bits < 32) return widen_channel(image, place);
    std::memcpy(&word, place, sizeof word);
    return word;
  };
  return {channel(0), channel(1), channel(2), channel(3)};
}

long round_down(double value) {
  const auto whole = static_cast<long>(value);
  return whole - (value < static_cast<double>(whole) ? 1 : 0);
}

// Brings an index from outside the texture into it, or to the border.
STEPWISE_INLINE long address(long index, long size, cudaTextureAddressMode mode) {
  if (index >= 0 && index < size) return index;
  const auto modulo = [&](long period) { return (index % period + period) % period; };
  if (mode == cudaAddressModeWrap) return modulo(size);
  if (mode == cudaAddressModeMirror) {
    return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
  }
  return mode == cudaAddressModeBorder ? border : std::clamp(index, 0L, size - 1);
}

// The one or two texels along an axis that a value is made of.
struct Taps {
  int count = 1;
  long index[2] = {0, 0};
  double weight[2] = {1, 0};
};

// Texel i covers the coordinates from i to i + 1, so its centre is at i + 0.5.
STEPWISE_INLINE Taps taps_at(const Image& image, int axis, double coordinate,
                             bool normalized) {
  const long size = image.size[axis];
  const cudaTextureAddressMode mode = image.sampling.addressMode[axis];
  if (normalized) coordinate *= static_cast<double>(size);
  coordinate = std::isnan(coordinate) ? 0 : std::clamp(coordinate, -0x1p50, 0x1p50);
  if (image.sampling.filterMode != cudaFilterModeLinear) {
    return {1, {address(round_down(coordinate), size, mode)}};
  }
  // A card keeps 8 bits of the distance from the centre of the texel on the left.
  const long fixed = round_down((coordinate - 0.5) * 256 + 0.5);
  const long left = fixed >> 8;
  const double fraction = static_cast<double>(fixed & 255) / 256;
  return {fraction == 0 ? 1 : 2,
          {address(left, size, mode), address(left + 1, size, mode)},
          {1 - fraction, fraction}};
}

STEPWISE_INLINE Texel blend(const Image& image, const Taps& x, const Taps& y,
                            const Taps& z, Address code) {
  if (x.count * y.count * z.count == 1) {
    return read_texel(image, x.index[0], y.index[0], z.index[0], code);
  }
  double sums[4] = {};
  for (int k = 0; k < z.count; ++k) {
    for (int j = 0; j < y.count; ++j) {
      for (int i = 0; i < x.count; ++i) {
        const Texel texel = read_texel(image, x.index[i], y.index[j], z.index[k], code);
        const double weight = x.weight[i] * y.weight[j] * z.weight[k];
        for (int c = 0; c < 4; ++c) sums[c] += weight * same_bits<float>(texel[c]);
      }
    }
  }
  Texel blended{};
  for (int c = 0; c < 4; ++c) {
    blended[c] = same_bits<std::uint32_t>(static_cast<float>(sums[c]));
  }
  return blended;
}

// Where a ray from the centre leaves the cube: s and t run from -1 to 1 across a face.
struct OnFace {
  int face;  // +x, -x, +y, -y, +z, -z
  float s, t;
};

OnFace project(float x, float y, float z) {
  const float a = std::fabs(x), b = std::fabs(y), c = std::fabs(z);
  if (a > b && a > c) return {x >= 0 ? 0 : 1, -z / x, -y / a};
  if (b > c) return {y >= 0 ? 2 : 3, x / b, z / y};
  return {z >= 0 ? 4 : 5, x / z, -y / c};
}

[[gnu::noinline]] Texel sample(const Image& image, const Lookup& lookup, Address code) {
  if (lookup.kind == Lookup::by_index) {
    const bool inside = lookup.index >= 0 && lookup.index < image.size[0];
    return inside ? read_texel(image, lookup.index, 0, 0, code) : Texel{};
  }
  Taps y, z;
  if (lookup.kind == Lookup::cube) {
    const auto [face, s, t] = project(lookup.x, lookup.y, lookup.z);
    z.index[0] = 6 * std::clamp<long>(lookup.index, 0, image.size[2] / 6 - 1) + face;
    return blend(image, taps_at(image, 0, (s + 1.0) / 2, true),
                 taps_at(image, 1, (t + 1.0) / 2, true), z, code);
  }
  z.index[0] = std::clamp<long>(lookup.index, 0, image.size[2] - 1);
  const bool normalized = image.sampling.normalizedCoords != 0;
  if (lookup.kind != Lookup::line) y = taps_at(image, 1, lookup.y, normalized);
  if (lookup.kind == Lookup::volume) z = taps_at(image, 2, lookup.z, normalized);
  return blend(image, taps_at(image, 0, lookup.x, normalized), y, z, code);
}

bool is_one_word(Channels channels) {
  return channels.count == 1 && channels.bits == 32;
}

// Most fetches want a single texel from inside a plane, and can skip all of the above.
const std::byte* single_texel(const Image& image, const Lookup& lookup) {
  if (lookup.kind != Lookup::plane || lookup.index != 0) return nullptr;
  const auto width = static_cast<double>(image.size[0]);
  const auto height = static_cast<double>(image.size[1]);
  const bool normalized = image.sampling.normalizedCoords != 0;
  const double x = normalized ? lookup.x * width : lookup.x;
  const double y = normalized ? lookup.y * height : lookup.y;
  const bool inside = x >= 0 && x < width && y >= 0 && y < height;  // and not NaN
  if (!inside) return nullptr;
  const int col = static_cast<int>(x), row = static_cast<int>(y);
  const bool at_centre = x - col == 0.5 && y - row == 0.5;
  if (image.sampling.filterMode == cudaFilterModeLinear && !at_centre) return nullptr;
  return image.layout.at(col * bytes_of(image.channels), row, 0);
}

void validate(const Image& image, Channels wanted, Lookup::Kind kind, Address code) {
  if ((kind == Lookup::by_index) != (image.resource == cudaResourceTypeLinear)) {
    fault_in_kernel(code,
                    "tex1Dfetch is for cudaResourceTypeLinear, and the other "
                    "functions are for arrays and cudaResourceTypePitch2D");
  }
  if ((kind == Lookup::cube) != ((image.flags & cudaArrayCubemap) != 0)) {
    fault_in_kernel(code,
                    "texCubemap is for arrays with the flag cudaArrayCubemap, "
                    "and the other functions are not");
  }
  // A card hands over the bits as they are, and so do we.
  if ((wanted.kind == cudaChannelFormatKindFloat) != gives_floats(image)) {
    observer().bad_operands(this_thread(), code,
                            gives_floats(image)
                                ? "this texture gives floats, and is read as integers"
                                : "this texture gives integers, and is read as floats");
  }
}

}  // namespace

void sample_texture(void* result, Channels wanted, cudaTextureObject_t texture,
                    Lookup lookup) {
  const Image& image = find_image(texture, false, CALLER);
  validate(image, wanted, lookup.kind, CALLER);
  if (is_one_word(image.channels) && is_one_word(wanted)) {
    if (const std::byte* texel = single_texel(image, lookup)) {
      announce_texel(image, texel, 4, Use::read, CALLER);
      std::memcpy(result, texel, 4);
      return;
    }
  }
  const Texel texel = sample(image, lookup, CALLER);
  const std::size_t bytes = wanted.bits / 8;
  for (int i = 0; i < wanted.count; ++i) {
    char* channel = static_cast<char*>(result) + i * bytes;
    if (bytes == 4) {
      std::memcpy(channel, &texel[i], 4);  // of a fixed size, and so not a call
    } else {
      std::memcpy(channel, &texel[i], bytes);
    }
  }
}

}  // namespace stepwise_cpu
