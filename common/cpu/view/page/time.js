// The third tab: the launch's predicted time, and the predicted timeline of streams.
"use strict";

// In the order of Engine, in model/timeline.hpp.
const ENGINES = [
  { sign: "\u25a0", name: "runs on the GPU", kind: "kernel" },
  { sign: "\u25b2", name: "copies to the GPU", kind: "upload" },
  { sign: "\u25bc", name: "copies to the host", kind: "download" },
];

function drawPrediction() {
  if (!choice.launch) return hint("There is no launch to predict.");
  const { terms, limit, occupancy, sum: working, us: total } = choice.launch.prediction;
  const rows = [...terms, ["together", working, total]].map(([name, its, us]) =>
    html(
      "tr",
      { class: name === limit ? "chosen" : null },
      cells(
        name + (name === limit ? " (the limit)" : ""),
        its,
        microseconds(us),
        bar(us / (total || 1)),
      ),
    ),
  );
  return html(
    "div",
    { id: "prediction" },
    html(
      "p",
      { class: "verdict" },
      html("b", {}, `Predicted: ${microseconds(total)}`),
      ` for this launch on the ${data.card}, limited by ${limit}.`,
    ),
    table(["Part", "Its work, times the cost of each", "Predicted", ""], rows),
    hint(
      `${occupancy}. Each row is the time that one part of the card would need ` +
        "if nothing else held it up. It comes from a model: nothing ran on a card.",
    ),
  );
}

function spanSentence({ what, line, stream, engine, bytes, start, end }) {
  return (
    `${what}${line.number > 0 ? ` (${line.name})` : ""}, in stream ${stream}, ` +
    `${ENGINES[engine].name}${bytes > 0 ? `, ${counted(bytes, "byte")}` : ""}: ` +
    `predicted to start at ${microseconds(start)} ` +
    `and take ${microseconds(end - start)}.`
  );
}

function drawTimeline() {
  if (timeline.length === 0) return hint("There is no timeline for this run.");
  const streams = distinct(timeline.map((span) => span.stream));
  const [left, height] = [76, 34],
    bottom = 4 + streams.length * height;
  const [start, end] = [timeline[0].start, largest(timeline.map((span) => span.end))];
  const x = (us) => left + ((us - start) / (end - start || 1)) * (WIDTH - left);
  const y = (stream) => 4 + streams.indexOf(stream) * height;
  const spanBox = (span) => {
    const { sign, kind } = ENGINES[span.engine];
    const width = Math.max(x(span.end) - x(span.start), 2);
    return svg(
      "g",
      {
        class: `span ${kind}${span === choice.span ? " chosen" : ""}`,
        onclick: () => choose({ span }),
      },
      svg("title", {}, spanSentence(span)),
      box(x(span.start), y(span.stream), width, height - 8, ""),
      label(
        x(span.start) + width / 2,
        y(span.stream) + 13,
        width < 12
          ? ""
          : width < 45
            ? sign
            : shortened(`${sign} ${span.what}`, width / 9),
        "centred",
      ),
    );
  };
  const ticks = range(5).map((i) => {
    const us = start + (i * (end - start)) / 4;
    return [
      wire(x(us), 0, x(us), bottom),
      label(
        x(us),
        bottom + 14,
        microseconds(us),
        `tick small ${i < 4 ? "middle" : "before"}`,
      ),
    ];
  });
  return html(
    "div",
    { id: "timeline" },
    html("h3", {}, `Predicted timeline on the ${data.card}`),
    picture(
      bottom + 26,
      "The work of each stream, from left to right",
      ticks,
      streams.map((one) => label(0, y(one) + 18, `stream ${one}`)),
      timeline.filter((span) => span !== choice.span).map(spanBox),
      spanBox(choice.span),
    ),
    html("p", { class: "spoken" }, spanSentence(choice.span)),
    hint(
      ENGINES.map(({ sign, name }) => `${sign} ${name}`).join("; "),
      ". Work in different streams can overlap. The host's own work is left out.",
      data.timeline.whole
        ? ""
        : ` Sampled: these are the first ${number(timeline.length)}.`,
    ),
  );
}

const timeTab = {
  name: "Predicted time",
  draw: () => [drawPrediction(), drawTimeline()],
  keys: [["\u2190\u2192", "work on the timeline", (by) => step("span", timeline, by)]],
};
