// The cards that -arch can choose, with the limits in which they differ. The source is
// the table of compute capabilities in the CUDA Programming Guide.
#pragma once

#include <array>

namespace stepwise_cpu {

struct Card {
  int architecture;
  const char* name;
  int threads, blocks;  // on a multiprocessor
  int shared_kibibytes, shared_kibibytes_of_block;
};

constexpr std::array<Card, 5> cards{{
    {75, "T4", 1024, 16, 64, 64},
    {80, "A100", 2048, 32, 164, 163},
    {86, "A10", 1536, 16, 100, 99},
    {89, "L4", 1536, 24, 100, 99},
    {90, "H100", 2048, 32, 228, 227},
}};

// The newest that is no newer than this, or else the first.
constexpr const Card& card_for(int architecture) {
  std::size_t i = cards.size() - 1;
  while (i > 0 && cards[i].architecture > architecture) --i;
  return cards[i];
}

}  // namespace stepwise_cpu
