// Makes elements. Text only becomes a text node, so no source line is read as HTML.
"use strict";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child !== null));
  return element;
}

const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes, ...children) =>
  filled(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );

const range = (count) => [...Array(count).keys()];
const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);
const largest = (numbers) => numbers.reduce((most, one) => Math.max(most, one), 0);
const distinct = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);

// The first of those with the highest score.
const best = (items, score) =>
  items.reduce((top, one) => (score(one) > score(top) ? one : top), items[0]);

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// All pictures are this wide in their own units, and are scaled to the window.
const WIDTH = 704;

const picture = (height, description, ...children) =>
  svg(
    "svg",
    { viewBox: `-2 0 ${WIDTH + 4} ${height}`, role: "img", "aria-label": description },
    children,
  );

const box = (x, y, width, height, kind) =>
  svg("rect", { x, y, width, height, class: kind });

const label = (x, y, text, kind = "") => svg("text", { x, y, class: kind }, text);

const wire = (x1, y1, x2, y2, kind = "wire") =>
  svg("line", { x1, y1, x2, y2, class: kind });

const hint = (...text) => html("p", { class: "hint" }, text);

const bar = (share) =>
  html("span", { class: "bar" }, html("span", { style: `width: ${100 * share}%` }));

const table = (headings, rows) =>
  html(
    "table",
    {},
    html(
      "tr",
      {},
      headings.map((text) => html("th", {}, text)),
    ),
    rows,
  );

const cells = (...contents) => contents.map((one) => html("td", {}, one));

// A list to choose from. `choose` gets the chosen item.
function chooser(id, title, items, chosen, nameOf, choose) {
  const options = items.map((item) =>
    html("option", { selected: item === chosen ? "" : null }, nameOf(item)),
  );
  const onchange = (event) => choose(items[event.target.selectedIndex]);
  return html("label", {}, title, " ", html("select", { id, onchange }, options));
}
