// Lays out the page, and turns keys into choices.
"use strict";

const TABS = [requestsTab, arraysTab, timeTab, findingsTab];
const ARROWS = {
  ArrowUp: ["\u2191\u2193", -1],
  ArrowDown: ["\u2191\u2193", 1],
  ArrowLeft: ["\u2190\u2192", -1],
  ArrowRight: ["\u2190\u2192", 1],
};

// Each is [key, what it changes, how].
function keysInUse() {
  const kept = choice.kernel?.launches ?? [];
  return [
    ...choice.tab.keys,
    ...(kernels.length > 1
      ? [["k", "kernel", (by) => step("kernel", kernels, by)]]
      : []),
    ...(kept.length > 1 ? [["n", "launch", (by) => step("launch", kept, by)]] : []),
  ];
}

function onKey(event) {
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.target.matches("input[type=number]")) return;
  const arrow = ARROWS[event.key];
  if (arrow && event.target.matches("select, input")) return;
  const [key, by] = arrow ?? [event.key.toLowerCase(), event.shiftKey ? -1 : 1];
  const action = keysInUse().find(([name]) => name === key)?.[2];
  const tab = TABS[Number(event.key) - 1];
  if (!action && !tab) return;
  event.preventDefault();
  if (tab) choose({ tab });
  else action(by);
}

function samplingNotice() {
  if (sampled.length === 0) return null;
  const countsAreWhole = !sampled.includes("rows") && !sampled.includes("kernels");
  const names = { footprints: "blocks", timeline: "streams' work", rows: "counts" };
  const what = sampled.map((name) => names[name] ?? name).join(", ");
  return html(
    "span",
    { id: "sampled" },
    html("b", {}, "Sampled: "),
    `the page holds only some of the ${what}.`,
    countsAreWhole ? " The counts are of the whole run." : "",
  );
}

function headerParts() {
  const { kernel, launch } = choice;
  const parts = [html("h1", {}, data.program)];
  if (kernel) parts.push(chooserOf("kernel", "Kernel", kernels, (one) => one.name));
  if (launch && kernel.launched > 1) {
    parts.push(
      chooserOf(
        "launch",
        "Launch",
        kernel.launches,
        (one) => `${number(one.nth)} of ${number(kernel.launched)}`,
      ),
    );
  }
  if (launch) {
    parts.push(
      html(
        "span",
        {},
        `${extent(launch.grid)} ` +
          `block${launch.blocks > 1 ? "s" : ""} of ${extent(launch.block)} threads`,
      ),
    );
  }
  if (data.isCutShort)
    parts.push(html("b", { id: "cut" }, "An error ended this run early."));
  return parts;
}

function draw() {
  const focused = document.activeElement.id;
  const fill = (selector, ...children) => {
    document.querySelector(selector).replaceChildren();
    filled(document.querySelector(selector), {}, children);
  };
  fill("header", headerParts());
  fill(
    "nav",
    TABS.map((tab, i) =>
      html(
        "button",
        {
          id: `tab${i}`,
          "aria-pressed": tab === choice.tab,
          onclick: () => choose({ tab }),
        },
        html("kbd", {}, `${i + 1}`),
        " ",
        tab.name,
      ),
    ),
  );
  fill("#panel", choice.tab.draw());
  fill(
    "footer",
    html(
      "span",
      {},
      keysInUse().map(([key, what]) => [html("kbd", {}, key), ` ${what} `]),
      keysInUse().some(([key]) => key.length === 1) ? "(Shift goes back)" : "",
    ),
    samplingNotice(),
  );
  fill(
    "#spoken",
    [...document.querySelectorAll(".spoken")].map((one) => `${one.textContent} `),
  );
  drawSource();
  document.getElementById(focused)?.focus({ preventScroll: true });
}

document.title = `${data.program} - Stepwise CUDA`;
document.addEventListener("keydown", onKey);
choose({
  tab: data.faults > 0 ? findingsTab : requestsTab,
  finding: findings.find((one) => !one.isNote) ?? findings[0],
  kernel: kernels.find((one) => one.name === findings[0]?.kernel),
});
