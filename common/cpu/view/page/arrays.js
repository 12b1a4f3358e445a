// The second tab: which block touched which part of each array in global memory.
"use strict";

const footprints = () => choice.launch?.footprints ?? [];
const mappedBlocks = () => distinct(footprints().map((one) => one.block));

// Memory has no rows. But the pieces of a tile lie one row apart, which shows it.
function rowLength(array) {
  const strides = footprints()
    .filter((one) => one.array === array && !one.isRough)
    .flatMap((one) => one.runs.filter((run) => run[3] > 2).map((run) => run[2]));
  const stride = best(
    [...grouped(strides, (one) => one)],
    ([, all]) => all.length,
  )?.[0];
  const elements = array.bytes / array.unit,
    guess = stride / array.unit;
  const isShapely = Number.isInteger(guess) && guess * guess * 64 >= elements;
  return isShapely && guess * 2 < elements
    ? guess
    : 2 ** Math.max(3, Math.ceil(Math.log2(elements) / 2));
}

// A footprint as [column, row, columns, rows], where a row has `length` elements.
function rectanglesOf({ array, runs }, length) {
  const found = [];
  for (const run of runs) {
    const [first, size, stride] = run.map((bytes) => bytes / array.unit);
    if (stride === length && (first % length) + size <= length) {
      found.push([first % length, Math.floor(first / length), size, run[3]]);
      continue;
    }
    for (let i = 0; i < run[3]; ++i) {
      for (let at = first + i * stride, end = at + size; at < end;) {
        const column = at % length,
          columns = Math.min(end - at, length - column);
        const rows = columns === length ? Math.floor((end - at) / length) : 1;
        found.push([column, Math.floor(at / length), columns, rows]);
        at += columns * rows;
      }
    }
  }
  return found;
}

function footprintSentence(own, writes) {
  const start =
    `Block ${position(choice.mapped, choice.launch.grid)} ` +
    (writes ? "wrote" : "read");
  if (!own) return `${start} none of it.`;
  const inElements = (bytes) => Math.floor(bytes / own.array.unit);
  const [first, size, stride] = own.runs[0].map(inElements),
    count = own.runs[0][3];
  if (own.runs.length > 1 || own.isRough) {
    const [from, bytes, apart, times] = own.runs.at(-1);
    return (
      `${start} scattered parts of elements ${number(first)} to ` +
      `${number(inElements(from + apart * (times - 1) + bytes) - 1)}.` +
      (own.isRough ? " They are too many to keep, so small gaps are drawn filled." : "")
    );
  }
  if (count === 1 && size === 1) return `${start} element ${number(first)}.`;
  if (count === 1)
    return `${start} elements ${number(first)} to ${number(first + size - 1)}.`;
  return (
    `${start} ${number(count)} runs of ${counted(size, "element")}, ` +
    `${number(stride)} apart, from element ${number(first)}.`
  );
}

function arrayMap(array, writes, prints) {
  const elements = Math.ceil(array.bytes / array.unit);
  const length = (array.rowLength ??= rowLength(array));
  const shapes = [...grouped(prints, (print) => `${print.runs}`).values()].map(
    (alike) => {
      const print = alike.find((one) => one.block === choice.mapped) ?? alike[0];
      const boxes = rectanglesOf(print, length);
      return { block: print.block, boxes, isShared: alike.length > 1 };
    },
  );
  const own = prints.find((print) => print.block === choice.mapped);
  const onchange = ({ target }) => {
    const wanted = Math.floor(target.value) || length;
    array.rowLength = Math.max(1, Math.min(elements, wanted));
    setTimeout(draw); // once the focus has moved on
  };
  const id = `length${choice.launch.arrays.indexOf(array)}-${writes}`;
  return html(
    "div",
    { class: "map" },
    html("h3", {}, `${writes ? "Writes to" : "Reads of"} ${array.name}`),
    html(
      "label",
      { class: "hint" },
      `${number(elements)} \u00d7 ${counted(array.unit, "byte")}, in rows of `,
      html("input", { id, type: "number", min: 1, value: length, onchange }),
    ),
    mapsOf(shapes, length, Math.ceil(elements / length)),
    html("p", { class: "spoken" }, footprintSentence(own, writes)),
  );
}

function drawArrays() {
  const blocks = mappedBlocks();
  if (blocks.length === 0)
    return hint("The page holds no use of global memory by this launch.");
  keep("mapped", blocks);
  const maps = choice.launch.arrays.flatMap((array) =>
    [0, 1].map((writes) => {
      const prints = footprints().filter(
        (one) => one.array === array && one.writes === writes,
      );
      return prints.length > 0 ? arrayMap(array, writes, prints) : null;
    }),
  );
  const isWhole = data.footprints.whole || blocks.length === choice.launch.blocks;
  return [
    html(
      "div",
      { class: "choosers" },
      chooserOf("mapped", "Block", blocks, (one) => position(one, choice.launch.grid)),
      isWhole
        ? null
        : `Sampled: ${number(blocks.length)} of ` +
            `${number(choice.launch.blocks)} blocks are drawn.`,
    ),
    hint(
      "Black is the chosen block's part. " +
        "A number names the block that touched a part, " +
        "and + says that more did. " +
        `No ${isWhole ? "block" : "block of the sample"} touched what is striped. ` +
        "Click a part to choose its block.",
    ),
    html("div", { class: "maps" }, maps),
  ];
}

const arraysTab = {
  name: "Arrays",
  draw: drawArrays,
  keys: [["\u2190\u2192", "block", (by) => step("mapped", mappedBlocks(), by)]],
};
