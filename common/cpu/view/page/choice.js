// What the reader has chosen. Each choice limits those after it: kernel, launch, line,
// row, block, warp, request, lane. A later choice is kept while it stays possible.
"use strict";

const choice = {
  tab: null,
  lane: 0,
  finding: findings[0],
  span: timeline.find((span) => span.bytes === 0) ?? timeline[0],
};

const rowsAt = (line) =>
  (choice.kernel?.rows ?? []).filter((row) => row.chain.includes(line));

const workAt = (line) => sum(rowsAt(line).map((row) => row.work));

// The kernel's own lines first, then those of its helpers.
function costlyLines() {
  const chains = (choice.kernel?.rows ?? []).map((row) => row.chain);
  const own = chains.map((chain) => chain[0]).sort(inSourceOrder);
  return [...new Set([...own, ...chains.flat().sort(inSourceOrder)])];
}

const ofLaunch = () =>
  (choice.row?.kept ?? []).filter((request) => request.launch === choice.launch);
const ofBlock = () => ofLaunch().filter((request) => request.block === choice.block);
const ofWarp = () => ofBlock().filter((request) => request.warp === choice.warp);
const keptBlocks = () => distinct(ofLaunch().map((request) => request.block));
const keptWarps = () => distinct(ofBlock().map((request) => request.warp));

function keep(name, allowed, otherwise = allowed[0]) {
  if (!allowed.includes(choice[name])) choice[name] = otherwise;
}

// Where a choice is open, the costliest is taken.
function settleChoice() {
  const costliest = (requests) => best(requests, (request) => request.cost);
  const work = (kernel) => sum(kernel.rows.map((row) => row.work));
  keep("kernel", kernels, best(kernels, work));
  keep("launch", choice.kernel?.launches ?? []);
  keep("line", costlyLines(), best(costlyLines(), workAt));
  const rows = rowsAt(choice.line);
  const wasteful = rows.filter(
    (row) => row.cost > (row.event.space === "global" ? 4 * row.requests : 0),
  );
  keep(
    "row",
    rows,
    best(wasteful.length > 0 ? wasteful : rows, (row) => row.work),
  );
  keep("block", keptBlocks(), costliest(ofLaunch())?.block);
  keep("warp", keptWarps(), costliest(ofBlock())?.warp);
  keep("request", ofWarp(), costliest(ofWarp()));
}

function choose(changes) {
  Object.assign(choice, changes);
  settleChoice();
  draw();
}

// Chooses the item that is `by` places on in the list, which closes in a ring.
function step(name, items, by) {
  if (items.length === 0) return;
  const next = (items.indexOf(choice[name]) + by + items.length) % items.length;
  choose({ [name]: items[next] });
}

// A warp's last request is followed by the next warp's first.
function stepRequest(by) {
  const all = ofLaunch().sort((a, b) => a.block - b.block || a.warp - b.warp);
  const request = all.at((all.indexOf(choice.request) + by) % all.length);
  if (request) choose({ request, block: request.block, warp: request.warp });
}

const chooserOf = (name, title, items, nameOf) =>
  chooser(name, title, items, choice[name], nameOf, (item) => choose({ [name]: item }));
