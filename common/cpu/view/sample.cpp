#include "view/sample.hpp"

#include <map>

namespace stepwise_cpu {
namespace {

std::size_t bytes_of(const Json& record) { return record.text().size() + 1; }

}  // namespace

void Sample::add(std::uint64_t rank, Json record) {
  if (!wants(rank)) return;
  bytes_ += bytes_of(record);
  records_.emplace_back(rank, std::move(record));
  if (bytes_ > room_) thin_out();
}

// Frees a quarter of the room, so that this is seldom needed. Of the rank at which it
// stops, the earliest records stay.
void Sample::thin_out() {
  std::map<std::uint64_t, std::size_t> bytes_by_rank;
  for (const auto& [rank, record] : records_) bytes_by_rank[rank] += bytes_of(record);
  std::size_t left = room_ / 4 * 3;
  for (const auto& [rank, bytes] : bytes_by_rank) {
    refused_from_ = rank;
    if (bytes > left) break;
    left -= bytes;
  }
  bytes_ = 0;
  is_whole_ = false;
  for (auto& [rank, record] : std::exchange(records_, {})) {
    const std::size_t bytes = bytes_of(record);
    if (rank > refused_from_ || (rank == refused_from_ && bytes > left)) continue;
    if (rank == refused_from_) left -= bytes;
    bytes_ += bytes;
    records_.emplace_back(rank, std::move(record));
  }
}

Json Sample::json() const {
  std::vector<Json> kept;
  kept.reserve(records_.size());
  for (const auto& [rank, record] : records_) kept.push_back(record);
  return Json::object({{"whole", is_whole_}, {"kept", Json::list(kept)}});
}

}  // namespace stepwise_cpu
