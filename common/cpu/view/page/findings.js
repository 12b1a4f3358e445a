// The fourth tab: what the checker found, each finding with the accesses that make it.
"use strict";

const letterOf = (i) => String.fromCharCode(65 + (i % 26));

// The array as a strip, and an arrow from each access to the byte in question.
function drawSpot({ spot: [array, bytes, byte], sides }) {
  if (array === "") return null;
  const [left, width, top] = [90, WIDTH - 180, 76];
  const inside = left + (width * (byte + 0.5)) / bytes;
  const x = byte < 0 ? left - 24 : byte >= bytes ? left + width + 24 : inside;
  const where = byte < 0 ? ", before the start" : byte >= bytes ? ", past the end" : "";
  const arrows = sides
    .slice(0, 2)
    .map(({ what }, i) => [
      label(
        i * WIDTH,
        16,
        `${letterOf(i)}: ${what}`,
        i > 0 ? "heading before" : "heading",
      ),
      wire(i > 0 ? WIDTH - 120 : 120, 24, x, top - 4, "wire chosen"),
    ]);
  return picture(
    top + 52,
    `Byte ${byte} of ${array}${where}`,
    arrows,
    box(left, top, width, 26, "bank"),
    label(WIDTH / 2, top + 13, `${array}, ${counted(bytes, "byte")}`, "centred"),
    box(x - 4, top - 4, 8, 34, "spot"),
    label(x, top + 46, `byte ${number(byte)}${where}`, x > WIDTH / 2 ? "before" : ""),
  );
}

const sideCard = (title, chain) =>
  html(
    "div",
    { class: "side" },
    html("b", {}, title),
    chain
      .toReversed()
      .map((line, i) =>
        html(
          "div",
          {},
          `${i > 0 ? "called from" : "at"} ${line.name}`,
          html("code", {}, line.text.trim()),
        ),
      ),
  );

function drawFindings() {
  const { finding } = choice;
  if (!finding) {
    return html(
      "p",
      { class: "verdict spoken" },
      `The checker found no race and no bad access${data.isCutShort ? " so far" : ""}.`,
    );
  }
  const list = findings.map((one, i) =>
    html(
      "label",
      { class: one === finding ? "finding chosen" : "finding" },
      html("input", {
        type: "radio",
        name: "finding",
        id: `finding${i}`,
        checked: one === finding ? "" : null,
        onchange: () => choose({ finding: one }),
      }),
      one.headline,
    ),
  );
  return [
    html("div", { id: "findings" }, list),
    html(
      "p",
      { class: `verdict spoken${finding.isNote ? "" : " bad"}` },
      html("b", {}, finding.isNote ? "" : "\u2717 ", finding.headline),
      finding.kernel ? `, in the kernel ${finding.kernel}.` : ".",
      finding.times > 1 ? ` Seen ${number(finding.times)} times.` : "",
    ),
    drawSpot(finding),
    html(
      "div",
      { id: "sides" },
      finding.sides.map(({ what, chain }, i) =>
        sideCard(`${letterOf(i)}: ${what}`, chain),
      ),
    ),
    html("p", {}, html("b", {}, "Usual mend: "), finding.mend),
    finding.context.map(({ what, chain }) => sideCard(what, chain)),
  ];
}

const findingsTab = {
  name: `Findings (${data.faults})`,
  draw: drawFindings,
  keys: [["\u2191\u2193", "finding", (by) => step("finding", findings, by)]],
};
