// A branch that split a warp: which lanes went which way.
"use strict";

function destination({ line }) {
  if (!line) return "no further, stopped by a fault";
  const here = choice.row.chain.at(-1);
  if (line === here) return `on with line ${line.number}`;
  return `to ${line.file === here.file ? `line ${line.number}` : line.name}`;
}

function drawBranch(request) {
  const paths = pathsOf(request, choice.row.chain.at(-1));
  const active = paths.flatMap((path) => path.lanes);
  const ways = paths.map(
    (path) => `${counted(path.lanes.length, "goes", "go")} ${destination(path)}`,
  );
  const text =
    `The warp diverges: of ${active.length} active lanes, ` +
    `${ways.slice(0, -1).join(", ")} and ${ways.at(-1)}.`;
  const rows = paths.map((path, i) => {
    const y = LANES_BOTTOM + 40 + 62 * i;
    const code = path.line ? `: ${shortened(path.line.text.trim(), 64)}` : "";
    return [
      label(0, y - 8, ways[i] + code, "heading way"),
      svg("g", { class: "path" }, laneRow(path.lanes, y)),
    ];
  });
  const own = paths.find((path) => path.lanes.includes(choice.lane));
  return {
    verdict: { isGood: false, text },
    picture: picture(
      LANES_BOTTOM + 8 + 62 * paths.length,
      text,
      laneHeading(active),
      laneRow(active),
      rows,
    ),
    lane: `${laneName(request)} ${own ? `goes ${destination(own)}` : "takes no part"}.`,
    lesson:
      "A warp runs one path at a time, while the lanes of the others wait. Only " +
      "the times that a warp was split here are shown.",
  };
}
