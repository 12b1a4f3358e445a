// Paints the blocks' parts of an array. A shape is a block, its boxes, and whether
// other blocks have the same. A box is [column, row, columns, rows].
"use strict";

const TINTS = ["#c9d9ec", "#a5bfdd", "#e6d9b8", "#d3bf8e", "#cfe3cf"];
const MAP_WIDTH = 340,
  MAP_HEIGHT = 270,
  CLOSE_UP_HEIGHT = 130;
const SHARPNESS = 2; // the canvas's pixels to one of ours, for a projector

function paintShape(pen, { block, boxes, isShared }, fill, ink) {
  pen.fillStyle = fill;
  for (const one of boxes) {
    pen.fillRect(...one);
    if (Math.min(one[2], one[3]) > 4) pen.strokeRect(...one);
  }
  const [x, y, width, height] = best(boxes, (one) => one[2] * one[3]);
  if (height < 10) return;
  const name = position(block, choice.launch.grid) + (isShared ? "+" : "");
  pen.fillStyle = ink;
  const size = Math.min(20, height, (1.5 * width) / name.length);
  pen.font = `${size}px sans-serif`;
  if (size >= 10) pen.fillText(name, x + width / 2, y + height / 2 + 1);
}

// Shows what lies in one box of the array, with a frame round another if it is given.
function mapOf(shapes, [left, top, columns, rows], height, framed) {
  const [across, down] = [MAP_WIDTH / columns, height / rows];
  const inPixels = ([x, y, wide, high]) => [
    (x - left) * across,
    (y - top) * down,
    Math.max(wide * across, 0.5),
    Math.max(high * down, 0.5),
  ];
  const drawn = shapes.map((shape) => ({ ...shape, boxes: shape.boxes.map(inPixels) }));

  const canvas = html("canvas", {
    "aria-hidden": true,
    width: SHARPNESS * MAP_WIDTH,
    height: Math.ceil(SHARPNESS * height),
  });
  const pen = canvas.getContext("2d");
  pen.scale(SHARPNESS, SHARPNESS);
  Object.assign(pen, {
    textAlign: "center",
    textBaseline: "middle",
    lineWidth: 0.4,
    strokeStyle: "#555",
  });
  for (const shape of drawn)
    paintShape(pen, shape, TINTS[shape.block % TINTS.length], "#000");
  const chosen = drawn.find((shape) => shape.block === choice.mapped);
  if (chosen) paintShape(pen, chosen, "#000", "#fff");
  Object.assign(pen, { lineWidth: 1.5, strokeStyle: "#000" });
  if (framed) pen.strokeRect(...inPixels(framed));

  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const [x, y] = [offsetX, offsetY].map(
      (at) => (at * MAP_WIDTH) / canvas.clientWidth,
    );
    const holds = (one) =>
      x >= one[0] && x <= one[0] + one[2] && y >= one[1] && y <= one[1] + one[3];
    const hit = drawn.findLast(({ boxes }) => boxes.some(holds));
    if (hit) choose({ mapped: hit.block });
  });
  return canvas;
}

// The whole array, and a close-up if the chosen block's part is too small to see.
function mapsOf(shapes, columns, rows) {
  const whole = [0, 0, columns, rows],
    height = Math.min(24 * rows, MAP_HEIGHT);
  const own = shapes.find((shape) => shape.block === choice.mapped)?.boxes[0];
  if (!own || Math.min((own[2] * MAP_WIDTH) / columns, (own[3] * height) / rows) >= 10)
    return mapOf(shapes, whole, height);

  const side = Math.max(own[2], own[3], 2);
  const wide = Math.min(columns, 8 * side);
  const high = Math.min(rows, 3 * side, 10 * own[3]);
  const start = (at, size, window, end) =>
    Math.max(0, Math.min(at - Math.floor((window - size) / 2), end - window));
  const near = [
    start(own[0], own[2], wide, columns),
    start(own[1], own[3], high, rows),
    wide,
    high,
  ];
  return [
    mapOf(shapes, whole, height, near),
    hint("The framed part, from close by:"),
    mapOf(shapes, near, Math.min(24 * high, CLOSE_UP_HEIGHT)),
  ];
}
