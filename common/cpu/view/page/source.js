// The source, with each line's cost and the lines that a finding blames.
"use strict";

// "32 sectors per request"
function costOf({ event, requests, cost }) {
  if (event.space === "none")
    return `splits the warp ${number(cost)} of ${counted(requests, "time")}`;
  if (event.space === "shared" && cost === 0) return "no bank conflicts";
  const noun = event.space === "global" ? "sector" : "bank conflict";
  return `${counted(cost / requests, noun)} per request`;
}

// The rows of one kind, added up.
const totalsOf = (rows) =>
  [...grouped(rows, (row) => row.event)].map(([event, alike]) => ({
    event,
    requests: sum(alike.map((row) => row.requests)),
    cost: sum(alike.map((row) => row.cost)),
    work: sum(alike.map((row) => row.work)),
  }));

// The lines that the chosen picture is about, each with the notes to put beside it.
function pointedAt() {
  if (choice.tab === findingsTab && choice.finding) {
    const notes = choice.finding.sides.flatMap((side, i) =>
      side.chain.map((line) => ({ line, text: `${letterOf(i)}: ${side.what}` })),
    );
    return grouped(notes, (note) => note.line);
  }
  if (choice.tab === timeTab && choice.span) return new Map([[choice.span.line, []]]);
  return new Map(choice.line ? [[choice.line, []]] : []);
}

function sourceLine(line, notes, mostWork) {
  const totals = totalsOf(rowsAt(line));
  const onclick = () => totals.length > 0 && choose({ line, tab: requestsTab });
  return html(
    "div",
    {
      class: `line${totals.length > 0 ? " costly" : ""}`,
      onclick,
      "aria-current": notes ? "true" : null,
    },
    html("span", { class: "number" }, `${notes ? "\u25b6 " : ""}${line.number || "?"}`),
    html(
      "div",
      {},
      html("code", {}, line.text),
      (notes ?? []).map((note) => html("div", { class: "blame" }, note.text)),
      totals.map((total) =>
        html(
          "div",
          { class: "cost" },
          bar(total.work / mostWork),
          `${total.event.name}: ${costOf(total)}`,
        ),
      ),
    ),
  );
}

function drawSource() {
  const pointed = pointedAt();
  const lines = costlyLines();
  const mostWork = largest(
    lines.flatMap((line) => totalsOf(rowsAt(line)).map((total) => total.work)),
  );
  const byFile = grouped([...allLines.values()].sort(inSourceOrder), (one) => one.file);
  const wanted = new Set([...lines, ...pointed.keys()].map((line) => line.file));
  const pane = document.getElementById("source");
  pane.replaceChildren(
    ...[...wanted].map((file) =>
      html(
        "div",
        {},
        html(
          "h2",
          {},
          files.get(file) || "Lines that addr2line could not find",
          html("span", { class: "hint" }, "Bars compare the lines' total costs"),
        ),
        byFile
          .get(file)
          .map((line, i, all) => [
            i > 0 && all[i - 1].number + 1 < line.number ? hint("\u22ee") : null,
            sourceLine(line, pointed.get(line), mostWork),
          ]),
      ),
    ),
  );

  const current = pane.querySelector("[aria-current]");
  if (!current) return;
  const [inner, outer] = [current, pane].map((one) => one.getBoundingClientRect());
  if (inner.top < outer.top + 40 || inner.bottom > outer.bottom)
    current.scrollIntoView({ block: "center" });
}
