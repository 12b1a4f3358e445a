#include "runtime/image.hpp"

#include <link.h>

#include <algorithm>
#include <vector>

namespace stepwise_cpu::image {
namespace {

struct Layout {
  Address base = 0;
  std::vector<Range> read_only, writable, code;
  Range thread_locals;
};

// The first object that the loader lists is the executable.
Layout read_layout() {
  Layout layout;
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* result) {
        Layout& found = *static_cast<Layout*>(result);
        found.base = object->dlpi_addr;
        for (int i = 0; i < object->dlpi_phnum; ++i) {
          const auto& segment = object->dlpi_phdr[i];
          const Range range{object->dlpi_addr + segment.p_vaddr, segment.p_memsz};
          if ((segment.p_flags & PF_X) != 0) found.code.push_back(range);
          if (segment.p_type == PT_TLS) {
            found.thread_locals = {address_of(object->dlpi_tls_data), segment.p_memsz};
          } else if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0) {
            found.writable.push_back(range);
          } else if (segment.p_type == PT_LOAD || segment.p_type == PT_GNU_RELRO) {
            found.read_only.push_back(range);
          }
        }
        return 1;
      },
      &layout);
  return layout;
}

const Layout& layout() {
  static const auto* const instance = new Layout(read_layout());
  return *instance;
}

bool any_contains(const std::vector<Range>& ranges, Address address) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [&](Range range) { return range.contains(address); });
}

}  // namespace

Address base() { return layout().base; }
bool is_read_only(Address address) { return any_contains(layout().read_only, address); }
bool is_code(Address address) { return any_contains(layout().code, address); }
bool is_static(Address address) { return any_contains(layout().writable, address); }
Range thread_locals() { return read_layout().thread_locals; }

}  // namespace stepwise_cpu::image
