// What the three pictures of a request share: the warp's 32 lanes, in a row.
"use strict";

const LANE_WIDTH = WIDTH / 32;
const LANES_BOTTOM = 46;
const middleOf = (lane) => (lane + 0.5) * LANE_WIDTH;

// A filled cell that stands for these lanes, and chooses the first when it is clicked.
function cellOf(lanes, x, y, width, height, text, kind = "used") {
  const chosen = lanes.includes(choice.lane) ? " chosen" : "";
  return svg(
    "g",
    { class: kind + chosen, onclick: () => choose({ lane: lanes[0] }) },
    svg("title", {}, `lane ${spans(lanes)}`),
    box(x, y, width, height, ""),
    label(x + width / 2, y + height / 2, text, "centred"),
  );
}

// "5", or "5+" if more lanes want the same.
const shortly = (lanes) =>
  lanes.length === 32 ? "all" : `${lanes[0]}${lanes.length > 1 ? "+" : ""}`;

function laneRow(active, y = LANES_BOTTOM - 24) {
  return range(32).map((lane) =>
    active.includes(lane)
      ? cellOf([lane], lane * LANE_WIDTH, y, LANE_WIDTH, 24, `${lane}`)
      : cellOf([lane], lane * LANE_WIDTH, y, LANE_WIDTH, 24, "\u00b7", "idle"),
  );
}

const laneHeading = (active) =>
  label(
    0,
    14,
    `The warp's 32 lanes${active.length < 32 ? "; a dot is idle" : ""}`,
    "heading",
  );

function laneName(request) {
  const [x, y, z] = request.launch.block;
  const thread = 32 * request.warp + choice.lane;
  return thread < x * y * z
    ? `Lane ${choice.lane}, thread ${position(thread, request.launch.block)},`
    : `Lane ${choice.lane}, which is beyond the block's last thread,`;
}

// "Lane 5, thread (5, 0), writes element 5,120 of output", and then `where` that is.
function laneSentence(request, { array, bytes, lanes }, where) {
  const one = lanes.find(({ lane }) => lane === choice.lane);
  if (!one) return `${laneName(request)} takes no part.`;
  const element = Math.floor(one.offset / array.unit);
  const what =
    one.offset < 0 || one.offset >= array.bytes
      ? "another array"
      : `${bytes} bytes at element ${number(element)} of ${array.name}`;
  const alike = lanes.filter((other) => other !== one && other.offset === one.offset);
  const others = spans(alike.map(({ lane }) => lane));
  return (
    `${laneName(request)} ${request.event.verb}s ${what}, ` +
    `in ${where(one.offset)}.${others ? ` Lanes that want the same: ${others}.` : ""}`
  );
}

// "32 lanes read", or "1 lane reads"
const lanesDo = (lanes, { verb }) =>
  `${counted(lanes.length, "lane")} ${verb}${lanes.length === 1 ? "s" : ""}`;

// Atomics on one address take turns, however little memory they touch.
function turnsVerdict({ event }, { array, lanes }) {
  if (event.verb !== "update") return null;
  const alike = [...grouped(lanes, (one) => one.offset).values()];
  const turns = largest(alike.map((same) => same.length));
  if (turns === 1) return null;
  return {
    isGood: false,
    text:
      `${turns} lanes update one element of the array ${array.name}, so they take ` +
      "turns, unless nvcc can add their integers up first.",
  };
}
