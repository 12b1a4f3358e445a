// The second tab: which block touched which part of each array in global memory.
"use strict";

const TINTS = ["#c9d9ec", "#a5bfdd", "#e6d9b8", "#d3bf8e", "#cfe3cf"];
const MAP_WIDTH = 340, MAP_HEIGHT = 300;

const footprints = () => choice.launch?.footprints ?? [];
const mappedBlocks = () => distinct(footprints().map((one) => one.block));

// Memory has no rows. But the pieces of a tile lie one row apart, which gives them away.
function rowLength(array) {
  const strides = footprints().filter((one) => one.array === array && !one.isRough)
    .flatMap((one) => one.runs.filter((run) => run[3] > 2).map((run) => run[2]));
  const stride = best([...grouped(strides, (one) => one)], ([, all]) => all.length)?.[0];
  const elements = array.bytes / array.unit, guess = stride / array.unit;
  const isShapely = Number.isInteger(guess) && guess * guess * 64 >= elements;
  return isShapely && guess * 2 < elements
    ? guess : 2 ** Math.max(3, Math.ceil(Math.log2(elements) / 2));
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
        const column = at % length, columns = Math.min(end - at, length - column);
        const rows = columns === length ? Math.floor((end - at) / length) : 1;
        found.push([column, Math.floor(at / length), columns, rows]);
        at += columns * rows;
      }
    }
  }
  return found;
}

function footprintSentence(own, writes) {
  const start = `Block ${position(choice.mapped, choice.launch.grid)} ` +
    (writes ? "wrote" : "read");
  if (!own) return `${start} none of it.`;
  const inElements = (bytes) => Math.floor(bytes / own.array.unit);
  const [first, size, stride] = own.runs[0].map(inElements), count = own.runs[0][3];
  if (own.runs.length > 1 || own.isRough) {
    const [from, bytes, apart, times] = own.runs.at(-1);
    return `${start} scattered parts of elements ${number(first)} to ` +
      `${number(inElements(from + apart * (times - 1) + bytes) - 1)}.` +
      (own.isRough ? " They are too many to keep, so small gaps are drawn filled." : "");
  }
  if (count === 1 && size === 1) return `${start} element ${number(first)}.`;
  if (count === 1) return `${start} elements ${number(first)} to ${number(first + size - 1)}.`;
  return `${start} ${number(count)} runs of ${counted(size, "element")}, ` +
    `${number(stride)} apart, from element ${number(first)}.`;
}

function arrayMap(array, writes, prints) {
  const elements = Math.ceil(array.bytes / array.unit);
  const length = (array.rowLength ??= rowLength(array));
  const rows = Math.ceil(elements / length);
  const [across, down] = [MAP_WIDTH / length, Math.min(24, MAP_HEIGHT / rows)];
  const inPixels = ([x, y, columns, height]) => [x * across, y * down,
    Math.max(columns * across, 0.5), Math.max(height * down, 0.5)];
  const shapes = prints.map((print) =>
    ({ block: print.block, boxes: rectanglesOf(print, length).map(inPixels) }));
  const own = prints.find((print) => print.block === choice.mapped);
  const sentence = footprintSentence(own, writes);

  const canvas = html("canvas", { width: 3 * MAP_WIDTH, height: Math.ceil(3 * rows * down),
    role: "img", "aria-label": sentence });
  paintMap(canvas.getContext("2d"), shapes);
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const [x, y] = [offsetX, offsetY].map((at) => (at * MAP_WIDTH) / canvas.clientWidth);
    const hit = shapes.findLast(({ boxes }) => boxes.some(([left, top, width, height]) =>
      x >= left && x <= left + width && y >= top && y <= top + height));
    if (hit) choose({ mapped: hit.block });
  });
  const onchange = ({ target }) => {
    array.rowLength = Math.max(1, Math.min(elements, Math.floor(target.value) || length));
    draw();
  };
  const id = `length${choice.launch.arrays.indexOf(array)}-${writes}`;
  return html("div", { class: "map" },
    html("h3", {}, `${writes ? "Writes to" : "Reads of"} ${array.name}`),
    html("label", { class: "hint" },
      `${number(elements)} \u00d7 ${counted(array.unit, "byte")}, in rows of `,
      html("input", { id, type: "number", min: 1, value: length, onchange })),
    canvas, html("p", { class: "spoken" }, sentence));
}

function paintMap(pen, shapes) {
  pen.scale(3, 3);
  Object.assign(pen, { font: "11px sans-serif", textAlign: "center",
    textBaseline: "middle", lineWidth: 0.4, strokeStyle: "#555" });
  const paint = ({ block, boxes }, fill, ink) => {
    pen.fillStyle = fill;
    for (const one of boxes) {
      pen.fillRect(...one);
      if (Math.min(one[2], one[3]) > 4) pen.strokeRect(...one);
    }
    const [x, y, width, height] = best(boxes, (one) => one[2] * one[3]);
    const name = position(block, choice.launch.grid);
    pen.fillStyle = ink;
    if (height >= 10 && width >= pen.measureText(name).width + 2)
      pen.fillText(name, x + width / 2, y + height / 2 + 1);
  };
  for (const shape of shapes) paint(shape, TINTS[shape.block % TINTS.length], "#000");

  const chosen = shapes.find((shape) => shape.block === choice.mapped);
  if (!chosen) return;
  paint(chosen, "#000", "#fff");
  const [x, y, width, height] = chosen.boxes[0];
  if (chosen.boxes.length > 1 || Math.min(width, height) >= 10) return;
  Object.assign(pen, { lineWidth: 1.5, strokeStyle: "#000" }); // or it is easily missed
  pen.strokeRect(x - 5, y - 5, width + 10, height + 10);
}

function drawArrays() {
  const blocks = mappedBlocks();
  if (blocks.length === 0) return hint("The page holds no use of global memory by this launch.");
  keep("mapped", blocks);
  const maps = choice.launch.arrays.flatMap((array) => [0, 1].map((writes) => {
    const prints = footprints().filter((one) => one.array === array && one.writes === writes);
    return prints.length > 0 ? arrayMap(array, writes, prints) : null;
  }));
  const isWhole = data.footprints.whole || blocks.length === choice.launch.blocks;
  return [
    html("div", { class: "choosers" },
      chooserOf("mapped", "Block", blocks, (one) => position(one, choice.launch.grid)),
      isWhole ? null : `Sampled: ${number(blocks.length)} of ` +
        `${number(choice.launch.blocks)} blocks are drawn.`),
    hint("Solid black is the chosen block's part, and the tints are other blocks'. " +
      `No ${isWhole ? "block" : "block of the sample"} touched what is striped. ` +
      "Where blocks share a part, one hides the others. Click a part to choose its block."),
    html("div", { class: "maps" }, maps),
  ];
}

const arraysTab = {
  name: "Arrays",
  draw: drawArrays,
  keys: [["\u2190\u2192", "block", (by) => step("mapped", mappedBlocks(), by)]],
};
