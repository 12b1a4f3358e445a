#include "reports/prediction_table.hpp"

#include <algorithm>
#include <cstdio>
#include <map>

#include "reports/numbers.hpp"

namespace stepwise_cpu {
namespace {

constexpr std::size_t sum_width = 52, chart_width = 64, most_rows = 16;

// A long sum breaks before a plus.
void print_row(const std::string& name, double us, std::string sum) {
  std::fprintf(stderr, "  %-13s %9s us  ", name.c_str(), rounded(us).c_str());
  for (std::size_t plus = 0;
       sum.size() > sum_width &&
       (plus = sum.rfind(" + ", sum_width)) != std::string::npos;) {
    std::fprintf(stderr, "%s\n%30s", sum.substr(0, plus).c_str(), "");
    sum.erase(0, plus + 1);
  }
  std::fprintf(stderr, "%s\n", sum.c_str());
}

void print_chart(const std::vector<Span>& spans, double end_us) {
  std::map<std::size_t, std::string> rows;
  for (const Span& span : spans) {
    std::string& row =
        rows.emplace(span.stream, std::string(chart_width, '.')).first->second;
    const auto column = [&](double us) {
      return static_cast<std::size_t>(std::lround(us / end_us * chart_width));
    };
    const std::size_t first = std::min(column(span.start_us), chart_width - 1);
    const std::size_t length = std::max(column(span.end_us), first + 1) - first;
    row.replace(first, length, length, "#><"[static_cast<int>(span.engine)]);
  }
  if (rows.size() < 2) return;
  for (const auto& [stream, row] : rows) {
    if (stream < most_rows)
      std::fprintf(stderr, "  stream %-2zu %s\n", stream, row.c_str());
  }
  if (rows.size() > most_rows)
    std::fprintf(stderr, "  and %zu more streams\n", rows.size() - most_rows);
  std::fputs("  > to the device, # on the device, < to the host\n", stderr);
}

}  // namespace

void print_prediction(const Prediction& longest, std::uint64_t launches,
                      double all_us) {
  std::fprintf(stderr, "\nPredicted, not measured, for %s: %s us", longest.card.c_str(),
               rounded(all_us).c_str());
  if (launches > 1)
    std::fprintf(stderr, "\n  The longest of the %ju launches",
                 std::uintmax_t{launches});
  std::fprintf(stderr, "%s limited by %s\n  %s\n", launches > 1 ? " is" : ",",
               longest.limit.c_str(), longest.occupancy.c_str());
  for (const Term& term : longest.terms) print_row(term.name, term.us, term.sum);
  print_row("together", longest.us, longest.sum);
}

void print_timeline(const std::vector<Span>& spans) {
  std::map<Engine, double> busy;
  double end_us = 0;
  for (const Span& span : spans) {
    busy[span.engine] += span.end_us - span.start_us;
    end_us = std::max(end_us, span.end_us);
  }
  std::fprintf(stderr,
               "\nPredicted timeline, without the host's own work: %s us\n"
               "  %s us to the device, %s us on it, %s us to the host\n",
               rounded(end_us).c_str(), rounded(busy[Engine::to_device]).c_str(),
               rounded(busy[Engine::multiprocessors]).c_str(),
               rounded(busy[Engine::to_host]).c_str());
  print_chart(spans, end_us);
}

}  // namespace stepwise_cpu
