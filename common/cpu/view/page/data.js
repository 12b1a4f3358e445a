// Reads the records that recorder.cpp and writer.cpp made, and links them together.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

// In the order of Event, in counters/counts.hpp.
const EVENTS = [
  { name: "global load", space: "global", verb: "read" },
  { name: "global store", space: "global", verb: "write" },
  { name: "global atomic", space: "global", verb: "update" },
  { name: "shared load", space: "shared", verb: "read" },
  { name: "shared store", space: "shared", verb: "write" },
  { name: "shared atomic", space: "shared", verb: "update" },
  { name: "branch", space: "none" },
];

const files = new Map(data.files.kept);
const sites = new Map(data.sites.kept);

// There is one object for each line, so that lines can be compared.
const allLines = new Map();
function lineAt([file, number]) {
  const key = `${file}:${number}`;
  const name = number > 0 ? `${files.get(file)}:${number}` : "an unknown line";
  if (!allLines.has(key)) allLines.set(key, { file, number, name, text: "" });
  return allLines.get(key);
}
for (const [file, number, text] of data.lines.kept) lineAt([file, number]).text = text;

const inSourceOrder = (one, other) =>
  one.file - other.file || one.number - other.number;

// A row is one of the profiler's: a kind of event at a chain of lines, from the
// kernel's own line inwards. Its `work` is in sectors, in passes, or in split warps.
const rowsByKey = new Map();
for (const [kernel, chain, kind, requests, cost] of data.rows.kept) {
  const event = EVENTS[kind];
  const work = event.space === "shared" ? requests + cost : cost;
  rowsByKey.set(`${kernel}/${chain}/${kind}`, {
    kernel,
    chain: chain.map(lineAt),
    event,
    requests,
    cost,
    work,
    kept: [],
  });
}

const launches = new Map(
  data.launches.kept.map((launch) => [
    launch.number,
    {
      ...launch,
      arrays: launch.arrays.map(([name, bytes, unit]) => ({ name, bytes, unit })),
      blocks: launch.grid[0] * launch.grid[1] * launch.grid[2],
      footprints: [],
    },
  ]),
);

const kernels = data.kernels.kept
  .sort((one, other) => one[0] - other[0])
  .map(([number, name, launched, blocks]) => ({
    name,
    launched,
    blocks,
    rows: [...rowsByKey.values()].filter((row) => row.kernel === number),
    launches: [...launches.values()].filter((launch) => launch.kernel === number),
  }));

// The costliest request of a site may have been recorded twice.
const seen = new Set();
data.requests.kept.sort((one, other) => one[1] - other[1]);
for (const record of data.requests.kept) {
  const [number, serial, site, kind, block, warp, cost, details] = record;
  const launch = launches.get(number);
  const row = launch && rowsByKey.get(`${launch.kernel}/${sites.get(site)}/${kind}`);
  if (!row || seen.has(`${number}/${serial}`)) continue;
  seen.add(`${number}/${serial}`);
  row.kept.push({ launch, event: row.event, block, warp, cost, details });
}

for (const [number, block, array, writes, isRough, runs] of data.footprints.kept) {
  const launch = launches.get(number);
  launch?.footprints.push({
    block,
    array: launch.arrays[array],
    writes,
    isRough,
    runs,
  });
}

const lanesIn = (mask) => range(32).filter((lane) => (mask >>> lane) & 1);

// What a load, a store or an atomic asks for. Offsets are in bytes within the array.
function accessOf(request) {
  const [mask, array, bytes, steps] = request.details;
  const offsets = [];
  for (let i = 0, offset = 0; i < steps.length; i += 2) {
    for (let left = steps[i + 1]; left > 0; --left) offsets.push((offset += steps[i]));
  }
  const lanes = lanesIn(mask).map((lane, i) => ({ lane, offset: offsets[i] }));
  return { array: request.launch.arrays[array], bytes, lanes };
}

// Where the lanes went from the branch in this line. See Goal in recorder.hpp.
function pathsOf(request, branch) {
  return request.details.map(([mask, goal]) => {
    const [start, later] = goal.map((site) =>
      lineAt(sites.get(site)?.at(-1) ?? [-1, 0]),
    );
    const goesBack = start && inSourceOrder(start, branch) < 0;
    return { lanes: lanesIn(mask), line: goesBack ? later : start };
  });
}

const sideOf = ([what, chain]) => ({ what, chain: chain.map(lineAt) });
const findings = data.findings.kept.map((finding) => ({
  ...finding,
  sides: finding.sides.map(sideOf),
  context: finding.context.map(sideOf),
}));

const timeline = data.timeline.kept.map(
  ([what, chain, stream, engine, bytes, start, end]) => ({
    what,
    line: lineAt(chain[0]),
    stream,
    engine,
    bytes,
    start,
    end,
  }),
);

// The names of the lists that did not fit.
const sampled = Object.keys(data).filter((name) => data[name].whole === 0);
