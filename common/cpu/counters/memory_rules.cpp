#include "counters/memory_rules.hpp"

#include <algorithm>

#include "scheduler/warp.hpp"

namespace stepwise_cpu {
namespace {

// Calls visit once for each different `unit`-byte piece that these lanes touch.
template <class Visit>
void for_pieces(const Request& request, unsigned lanes, std::size_t unit, Visit visit) {
  std::array<Address, 32> pieces{};
  auto* end = pieces.begin();
  const int shift = __builtin_ctzll(unit);
  for_lanes(lanes, [&](unsigned lane) { *end++ = request.addresses[lane] >> shift; });
  if (!std::is_sorted(pieces.begin(), end)) std::sort(pieces.begin(), end);
  std::for_each(pieces.begin(), std::unique(pieces.begin(), end), visit);
}

bool partners_agree(const Request& request, unsigned flip) {
  bool agree = true;
  for_lanes(request.lanes, [&](unsigned lane) {
    agree = agree && (!has_lane(request.lanes, lane ^ flip) ||
                      request.addresses[lane] == request.addresses[lane ^ flip]);
  });
  return agree;
}

// A pass moves 128 bytes, a word from each of 32 banks. So 8-byte accesses are served
// half a warp at a time, and 16-byte ones a quarter, and only lanes served together can
// conflict. A load takes twice as many lanes at a time if they want the same in pairs.
unsigned lanes_in_a_pass(const Request& request, bool is_load) {
  if (request.bytes <= 4) return 32;
  const bool pairs =
      is_load && (partners_agree(request, 1) || partners_agree(request, 2));
  return (pairs ? 256 : 128) / request.bytes;
}

}  // namespace

unsigned sectors(const Request& request) {
  unsigned count = 0;
  for_pieces(request, request.lanes, 32, [&](Address) { ++count; });
  return count;
}

unsigned fewest_passes(const Request& request, bool is_load) {
  return 32 / lanes_in_a_pass(request, is_load);
}

unsigned bank_conflicts(const Request& request, bool is_load) {
  const std::size_t unit = std::max<std::size_t>(request.bytes, 4);
  const std::size_t units_in_a_pass = 128 / unit;
  const unsigned group = lanes_in_a_pass(request, is_load);
  unsigned conflicts = 0;
  for (std::size_t first = 0; first < 32; first += group) {
    const auto served =
        static_cast<unsigned>(((std::uint64_t{1} << group) - 1) << first);
    std::array<unsigned, 32> in_bank{};
    unsigned passes = 1;
    for_pieces(request, request.lanes & served, unit, [&](Address piece) {
      passes = std::max(passes, ++in_bank[piece & (units_in_a_pass - 1)]);
    });
    conflicts += passes - 1;
  }
  return conflicts;
}

}  // namespace stepwise_cpu
