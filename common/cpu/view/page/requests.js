// The first tab: a line's counts, and its requests one by one.
"use strict";

const DRAWINGS = { global: drawSectors, shared: drawBanks, none: drawBranch };
const COST_UNITS = { global: "sectors", shared: "conflicts", none: "divergent" };

function rowName(row) {
  const accesses = row.event.space === "none" ? [] : row.kept.slice(0, 200);
  const arrays = new Set(accesses.map((request) => accessOf(request).array.name));
  const others = row.chain.filter((line) => line !== choice.line);
  const via =
    others.length === 0
      ? ""
      : row.chain[0] === choice.line
        ? `, in ${others.at(-1).name}`
        : `, from ${others[0].name}`;
  return (
    row.event.name + (arrays.size > 0 ? ` of ${[...arrays].join(", ")}` : "") + via
  );
}

const countCells = ({ event, requests, cost }) =>
  cells(
    number(requests),
    `${number(cost)} ${COST_UNITS[event.space]}`,
    number(cost / requests, 2),
  );

function lineCounts() {
  const rows = rowsAt(choice.line).map((row, i) =>
    html(
      "tr",
      { class: row === choice.row ? "chosen" : null },
      cells(
        html(
          "label",
          {},
          html("input", {
            type: "radio",
            name: "row",
            id: `row${i}`,
            checked: row === choice.row ? "" : null,
            onchange: () => choose({ row }),
          }),
          rowName(row),
        ),
      ),
      countCells(row),
    ),
  );
  return html(
    "div",
    { id: "counts" },
    table(
      [`Line ${choice.line.number}, in the whole run`, "Requests", "Cost", "Each"],
      rows,
    ),
  );
}

function kernelCounts() {
  const rows = totalsOf(choice.kernel.rows)
    .sort((one, other) => EVENTS.indexOf(one.event) - EVENTS.indexOf(other.event))
    .map((total) => html("tr", {}, cells(total.event.name), countCells(total)));
  return html(
    "div",
    { id: "totals" },
    table(["The whole kernel", "Requests", "Cost", "Each"], rows),
  );
}

function requestChoosers() {
  const requests = ofWarp();
  const button = (id, name, sign, by) =>
    html("button", { id, "aria-label": name, onclick: () => stepRequest(by) }, sign);
  return html(
    "div",
    { class: "choosers" },
    chooserOf("block", "Block", keptBlocks(), (one) =>
      position(one, choice.launch.grid),
    ),
    chooserOf("warp", "Warp", keptWarps(), String),
    button("earlier", "Earlier request", "\u25c0", -1),
    html(
      "span",
      { id: "nth" },
      `Request ${requests.indexOf(choice.request) + 1} of ${requests.length}` +
        (data.requests.whole ? "" : " kept"),
    ),
    button("later", "Later request", "\u25b6", 1),
  );
}

function chosenRequest() {
  if (!choice.request) {
    return hint(
      "The page holds no request of this line from this launch. Choose " +
        "another launch, or run a smaller size.",
    );
  }
  const { verdict, picture, lane, lesson } = DRAWINGS[choice.row.event.space](
    choice.request,
  );
  return [
    requestChoosers(),
    html(
      "figure",
      {},
      html(
        "p",
        { class: `verdict spoken ${verdict.isGood ? "good" : "bad"}` },
        html("b", {}, verdict.isGood ? "\u2713 Good. " : "\u2717 Costly. "),
        verdict.text,
      ),
      picture,
    ),
    html("p", { id: "lane", class: "spoken" }, lane),
    hint(lesson, " A request is one load, store or branch of one warp."),
  ];
}

const requestsTab = {
  name: "Requests",
  draw: () =>
    choice.row
      ? [lineCounts(), chosenRequest(), kernelCounts()]
      : hint(
          choice.kernel
            ? "This kernel used neither global nor shared memory."
            : "No kernel ran.",
        ),
  keys: [
    ["\u2191\u2193", "line", (by) => step("line", costlyLines(), by)],
    ["\u2190\u2192", "request", stepRequest],
    ["a", "access", (by) => step("row", rowsAt(choice.line), by)],
    ["b", "block", (by) => step("block", keptBlocks(), by)],
    ["w", "warp", (by) => step("warp", keptWarps(), by)],
    ["l", "lane", (by) => step("lane", range(32), by)],
  ],
};
