// A request to shared memory: which banks its lanes ask, with the conflicts stacked.
"use strict";

const bankOf = (offset) => ((Math.floor(offset / 4) % 32) + 32) % 32;

// How many lanes are served together, by the rule of counters/memory_rules.cpp.
function lanesAtATime({ bytes, lanes }, event) {
  const offsets = new Map(lanes.map(({ lane, offset }) => [lane, offset]));
  const agree = (flip) =>
    lanes.every(({ lane, offset }) => (offsets.get(lane ^ flip) ?? offset) === offset);
  const group = 128 / Math.max(bytes, 4);
  const inPairs = event.verb === "read" && group < 32 && (agree(1) || agree(2));
  return inPairs ? 2 * group : group;
}

// Gives each different word the first pass in which its bank is free.
function passesOf(access, event) {
  const unit = Math.max(access.bytes, 4),
    group = lanesAtATime(access, event);
  const words = [];
  let passes = 0,
    fewest = 0;
  for (const served of grouped(access.lanes, (one) =>
    Math.floor(one.lane / group),
  ).values()) {
    const heights = Array(32).fill(0);
    for (const [word, alike] of grouped(served, (one) =>
      Math.floor(one.offset / unit),
    )) {
      const bank = bankOf(word * unit),
        level = heights[bank]++;
      words.push({
        bank,
        pass: passes + level,
        waits: level > 0,
        offset: alike[0].offset,
        lanes: alike.map((one) => one.lane),
      });
    }
    passes += largest(heights);
    fewest += 1;
  }
  return { words, passes, fewest, banks: unit / 4 };
}

function banksVerdict(request, { array, lanes }, { words, passes, fewest }) {
  const start =
    `${lanesDo(lanes, request.event)} the array ${array.name} in ` +
    counted(passes, "pass", "passes");
  if (passes === fewest) {
    const shares = words.length < lanes.length && request.event.verb === "read";
    return {
      isGood: true,
      text:
        `${start}, with no bank conflict` +
        (shares ? ": lanes that want the same word share it (a broadcast)." : "."),
    };
  }
  const [bank, queue] = best(
    [...grouped(words, (word) => word.bank)],
    ([, alike]) => alike.length,
  );
  return {
    isGood: false,
    text:
      `${start}, where ${fewest} would do: bank ${bank} is ` +
      `asked for ${queue.length} different words, which makes ` +
      `${counted(passes - fewest, "bank conflict")}.`,
  };
}

// A lone stack leaves room to say what is in it.
function stackNote(words, array, top) {
  const { bank } = words[0];
  if (words.length < 8 || words.some((word) => word.bank !== bank)) return null;
  const elements = words.map(({ offset }) => Math.floor(offset / array.unit));
  const lines = [
    `Elements ${elements.slice(0, 3).join(", ")}, \u2026 ${elements.at(-1)}`,
    `all lie in bank ${bank}. It gives one word`,
    "in a pass, so the lanes take turns.",
  ];
  const left = bank < 16 ? (bank + 4) * LANE_WIDTH : (bank - 15) * LANE_WIDTH;
  return [
    box(left, top + 40, 13 * LANE_WIDTH, 90, "paper"),
    lines.map((line, i) => label(left + 6, top + 68 + 22 * i, line, "note")),
  ];
}

function drawBanks(request) {
  const access = accessOf(request);
  const plan = passesOf(access, request.event);
  const { words, passes, banks } = plan;
  const height = passes > 16 ? 11 : 22;
  const top = LANES_BOTTOM + (passes > 16 ? 40 : 70),
    stack = top + 20;
  const middle = (bank) => (bank + banks / 2) * LANE_WIDTH;

  const wires = words.flatMap(({ bank, lanes }) =>
    lanes.map((lane) =>
      wire(
        middleOf(lane),
        LANES_BOTTOM,
        middle(bank),
        top,
        lane === choice.lane ? "wire chosen" : "wire",
      ),
    ),
  );
  const columns = range(32).map((bank) => [
    box(bank * LANE_WIDTH, top, LANE_WIDTH, 20, "bank"),
    label(middleOf(bank), top + 10, `${bank}`, "centred"),
    box(bank * LANE_WIDTH, stack, LANE_WIDTH, passes * height, "unused"),
  ]);
  const stacked = words.map(({ bank, pass, waits, lanes }) =>
    cellOf(
      lanes,
      bank * LANE_WIDTH,
      stack + pass * height,
      banks * LANE_WIDTH,
      height,
      shortly(lanes),
      `word used${waits ? " waits" : ""}${height < 20 ? " low" : ""}`,
    ),
  );

  const active = access.lanes.map((one) => one.lane);
  const verdict = turnsVerdict(request, access) ?? banksVerdict(request, access, plan);
  const bottom = stack + passes * height;
  return {
    verdict,
    picture: picture(
      bottom + 24,
      verdict.text,
      laneHeading(active),
      wires,
      laneRow(active),
      columns,
      stacked,
      stackNote(words, access.array, stack),
      label(
        0,
        bottom + 18,
        "Grey: the 32 banks. Below each, the lanes that it serves. " +
          "Each row is one pass.",
        "heading",
      ),
    ),
    lane: laneSentence(request, access, (offset) => `bank ${bankOf(offset)}`),
    lesson:
      "Neighbouring 4-byte words of shared memory lie in neighbouring banks, " +
      "and a bank gives one word in a pass. Each extra pass is a bank conflict.",
  };
}
