// A surface reads and writes an array's bytes as they are, with no filter or format.
#include <cstring>

#include "libraries/complaints.hpp"
#include "libraries/texture_objects.hpp"
#include "runtime/errors.hpp"

namespace stepwise_cpu {
namespace {

// Null if the place is outside, and the mode says to do nothing there.
std::byte* locate(const Image& image, int3 at, int bytes, cudaSurfaceBoundaryMode mode,
                  Address code) {
  if (at.x % bytes != 0) {
    fault_in_kernel(code, "a surface's x counts bytes, so it must be a multiple of " +
                              std::to_string(bytes));
  }
  const long last_x = (static_cast<long>(image.layout.pitch) / bytes - 1) * bytes;
  if (last_x < 0) fault_in_kernel(code, "the value is wider than the surface");
  const long x = std::clamp<long>(at.x, 0, last_x);
  const long y = std::clamp<long>(at.y, 0, image.size[1] - 1);
  const long z = std::clamp<long>(at.z, 0, image.size[2] - 1);
  if ((x == at.x && y == at.y && z == at.z) || mode == cudaBoundaryModeClamp) {
    return image.layout.at(x, y, z);
  }
  if (mode == cudaBoundaryModeZero) return nullptr;
  fault_in_kernel(code, "a kernel goes outside a surface, with cudaBoundaryModeTrap");
}

}  // namespace

void read_surface(void* value, int bytes, cudaSurfaceObject_t surface, int3 at,
                  cudaSurfaceBoundaryMode mode) {
  std::memset(value, 0, bytes);
  const Image& image = find_image(surface, true, CALLER);
  if (const std::byte* texel = locate(image, at, bytes, mode, CALLER)) {
    announce_texel(image, texel, bytes, Use::read, CALLER);
    std::memcpy(value, texel, bytes);
  }
}

void write_surface(const void* value, int bytes, cudaSurfaceObject_t surface, int3 at,
                   cudaSurfaceBoundaryMode mode) {
  const Image& image = find_image(surface, true, CALLER);
  if (std::byte* texel = locate(image, at, bytes, mode, CALLER)) {
    announce_texel(image, texel, bytes, Use::write, CALLER);
    std::memcpy(texel, value, bytes);
  }
}

}  // namespace stepwise_cpu
