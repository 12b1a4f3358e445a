// A request to global memory: which 32-byte sectors its lanes fall in.
"use strict";

const SECTOR = 32;
const sectorOf = (offset) => Math.floor(offset / SECTOR);

function sectorsVerdict(request, { array, bytes, lanes }, sectors) {
  const wanted = bytes * distinct(lanes.map((one) => one.offset)).length;
  const fewest = Math.ceil(wanted / SECTOR);
  const start =
    `${lanesDo(lanes, request.event)} ${counted(wanted, "byte")} of ` +
    `the array ${array.name} in ${counted(sectors, "sector")}`;
  if (sectors === fewest)
    return { isGood: true, text: `${start}, the fewest possible.` };
  const used = number((100 * wanted) / (SECTOR * sectors), 1);
  return {
    isGood: false,
    text:
      `${start}, where ${fewest} would do: only ${used}% ` +
      "of the bytes that move are wanted.",
  };
}

function drawSectors(request) {
  const access = accessOf(request);
  const { array, bytes, lanes } = access;
  const sectors = distinct(lanes.map((one) => sectorOf(one.offset)));
  const perRow = bytes < 4 && sectors.length <= 8 ? bytes : 4;
  const pitch = (WIDTH + 16) / perRow,
    width = pitch - 16,
    scale = width / SECTOR;
  const isOneRow = sectors.length <= perRow;
  const top = LANES_BOTTOM + (isOneRow ? 80 : 34);
  const corner = (sector) => {
    const i = sectors.indexOf(sector);
    return [(i % perRow) * pitch, top + Math.floor(i / perRow) * 40];
  };
  const placeOf = (offset) => {
    const [x, y] = corner(sectorOf(offset));
    return [x + (offset - SECTOR * sectorOf(offset)) * scale, y];
  };

  const boxes = sectors.map((sector, i) => {
    const [x, y] = corner(sector);
    const first = Math.floor((sector * SECTOR) / array.unit);
    const isInside = sector >= 0 && sector * SECTOR < array.bytes;
    const elements = `[${first}\u2013${first + SECTOR / array.unit - 1}]`;
    const name = array.name.length + elements.length < 24 ? array.name : "";
    const parts = SECTOR / Math.max(bytes, 4);
    return svg(
      "g",
      { class: "sector" },
      range(parts).map((part) =>
        box(x + (part * width) / parts, y, width / parts, 21, "unused"),
      ),
      label(x, y + 34, isInside ? name + elements : "another array", "small"),
      i > 0 && sectors[i - 1] + 1 < sector && i % perRow > 0
        ? label(x - 8, y + 9, "\u2026", "centred small")
        : null,
    );
  });
  const used = [...grouped(lanes, (one) => one.offset)].map(([offset, alike]) => {
    const numbers = alike.map((one) => one.lane);
    return cellOf(
      numbers,
      ...placeOf(offset),
      bytes * scale,
      21,
      bytes * scale < 16 ? "" : shortly(numbers),
    );
  });
  // More wires than one row's would only hide the sectors.
  const wires = (isOneRow ? lanes : []).map(({ lane, offset }) =>
    wire(
      middleOf(lane),
      LANES_BOTTOM,
      placeOf(offset)[0] + (bytes * scale) / 2,
      top,
      lane === choice.lane ? "wire chosen" : "wire",
    ),
  );

  const active = lanes.map((one) => one.lane);
  const verdict =
    turnsVerdict(request, access) ?? sectorsVerdict(request, access, sectors.length);
  const bottom = corner(sectors.at(-1))[1] + 40;
  const heading =
    `The ${counted(sectors.length, "sector")} that must move. ` +
    "A number is the lane that wants those bytes; white is unwanted.";
  return {
    verdict,
    picture: picture(
      bottom + (isOneRow ? 22 : 0),
      verdict.text,
      laneHeading(active),
      wires,
      laneRow(active),
      label(0, isOneRow ? bottom + 14 : top - 8, heading, "heading"),
      boxes,
      used,
    ),
    lane: laneSentence(request, access, (at) => `sector ${number(sectorOf(at))}`),
    lesson:
      "Global memory moves in whole sectors of 32 bytes. A request is cheapest " +
      "(coalesced) when neighbouring lanes use neighbouring elements.",
  };
}
