// Draws a histogram of bytes as bars of text.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <string>

#include "stepwise/matrix.hpp"

namespace histogram {

// One bar for each run of `group` bytes that occurs at all.
inline std::string bars(const stepwise::Matrix<stepwise::Index>& counts, int group) {
  constexpr double widest = 50;
  std::vector<long long> sums;
  for (auto first = counts.begin(); first != counts.end(); first += group) {
    sums.push_back(std::accumulate(first, first + group, 0LL));
  }
  const long long most = *std::max_element(sums.begin(), sums.end());
  std::string text;
  for (int bar = 0; bar < static_cast<int>(sums.size()); ++bar) {
    if (sums[bar] == 0) continue;
    const int byte = bar * group;
    const bool printable = byte >= ' ' && byte <= '~';
    std::string label =
        printable ? std::string(" '") + static_cast<char>(byte) + "'" : "";
    if (group > 1) label = "-" + std::to_string(byte + group - 1);
    std::array<char, 48> start{};
    std::snprintf(start.data(), start.size(), "%3d%-4s %10lld ", byte, label.c_str(),
                  sums[bar]);
    text += '\n' + std::string(start.data());
    text.append(std::ceil(widest * sums[bar] / most), '#');
  }
  return text;
}

// A bar for each byte if few enough occur, as in a text, and else for each 16.
inline std::string bars(const stepwise::Matrix<stepwise::Index>& counts) {
  return bars(counts, std::count(counts.begin(), counts.end(), 0) >= 128 ? 1 : 16);
}

}  // namespace histogram
