#include "view/writer.hpp"

#include "model/speeds.hpp"
#include "reports/findings.hpp"
#include "view/sources.hpp"

namespace stepwise_cpu {
namespace {

void look_up_all(const Recording& recording) {
  std::vector<Site> sites = recording.sites;
  for (const auto& [name, kernel] : recording.kernels) {
    for (const auto& [key, count] : kernel.profile) sites.push_back(key.first);
  }
  for (const Span& span : recording.timeline) sites.push_back({span.caller});
  look_up(sites);
}

Json kernels_of(const Recording& recording) {
  Sample kernels(100);
  for (const auto& [name, kernel] : recording.kernels) {
    kernels.add(kernel.number,
                Json::list({kernel.number, name, kernel.launches, kernel.blocks}));
  }
  return kernels.json();
}

// The rows of the profiler's table: a count for each chain of lines and kind of event.
Json rows_of(const Recording& recording, Sources& sources) {
  Sample rows(400);
  for (const auto& [name, kernel] : recording.kernels) {
    std::map<std::pair<std::vector<SourceLine>, Event>, std::pair<Site, Count>> merged;
    for (const auto& [key, count] : kernel.profile) {
      auto& [site, sum] = merged[{lines_of(key.first), key.second}];
      site = key.first;
      sum += count;
    }
    for (const auto& [key, row] : merged) {
      const auto& [site, count] = row;
      rows.add(kernel.number,
               Json::list({kernel.number, sources.chain(site),
                           static_cast<int>(key.second), count.requests, count.cost}));
    }
  }
  return rows.json();
}

Json sites_of(const Recording& recording, Sources& sources) {
  Sample sites(400);
  for (std::size_t i = 0; i < recording.sites.size(); ++i)
    sites.add(i, Json::list({i, sources.chain(recording.sites[i])}));
  return sites.json();
}

Json json_of(const std::vector<Side>& sides, Sources& sources) {
  std::vector<Json> all;
  all.reserve(sides.size());
  for (const Side& side : sides) {
    all.push_back(Json::list(
        {side.what, side.site.code == 0 ? Json::list({}) : sources.chain(side.site)}));
  }
  return Json::list(all);
}

Json findings_of(Sources& sources) {
  Sample findings(150);
  std::size_t shown = 0;
  for (const auto& [finding, kernel, is_note] : Findings::reports()) {
    const Spot& spot = finding.spot;
    shown += is_note ? 0 : 1;
    findings.add(
        is_note ? 1 : 0,
        Json::object({{"headline", finding.headline},
                      {"kernel", kernel},
                      {"isNote", is_note},
                      {"sides", json_of(finding.sides, sources)},
                      {"context", json_of(finding.context, sources)},
                      {"spot", Json::list({spot.array, spot.array_bytes, spot.byte})},
                      {"times", finding.times},
                      {"mend", finding.mend}}));
  }
  if (shown < Findings::count()) findings.leave_one_out();
  return findings.json();
}

Json timeline_of(const Recording& recording, Sources& sources) {
  Sample spans(250);
  std::size_t rank = 0;
  for (const Span& span : recording.timeline) {
    spans.add(rank++, Json::list({span.what, sources.chain({span.caller}), span.stream,
                                  static_cast<int>(span.engine), span.bytes,
                                  span.start_us, span.end_us}));
  }
  if (recording.timeline.size() < recording.spans) spans.leave_one_out();
  return spans.json();
}

}  // namespace

std::string page_of(const Recording& recording, const std::string& program,
                    bool is_cut_short) {
  look_up_all(recording);
  Sources sources;
  const Json rows = rows_of(recording, sources);
  const Json sites = sites_of(recording, sources);
  const Json findings = findings_of(sources);
  const Json timeline = timeline_of(recording, sources);
  Sample files(50), lines(700);
  sources.quote(files, lines);
  const Json data = Json::object({{"program", program},
                                  {"card", speeds().card},
                                  {"isCutShort", is_cut_short},
                                  {"faults", Findings::count()},
                                  {"files", files.json()},
                                  {"lines", lines.json()},
                                  {"kernels", kernels_of(recording)},
                                  {"rows", rows},
                                  {"sites", sites},
                                  {"launches", recording.launches.json()},
                                  {"requests", recording.requests.json()},
                                  {"footprints", recording.footprints.json()},
                                  {"timeline", timeline},
                                  {"findings", findings}});
  return page_opening + data.text() + page_closing;
}

}  // namespace stepwise_cpu
