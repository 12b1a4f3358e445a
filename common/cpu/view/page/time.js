// The third tab: the launch's predicted time, and the predicted timeline of streams.
"use strict";

// In the order of Engine, in model/timeline.hpp.
const ENGINES = [
  { sign: "\u25a0", name: "runs on the GPU", kind: "kernel" },
  { sign: "\u25b2", name: "copies to the GPU", kind: "upload" },
  { sign: "\u25bc", name: "copies to the host", kind: "download" },
];

const card = data.launches.kept.find((one) => one.prediction.card)?.prediction.card;

function drawPrediction() {
  const prediction = choice.launch?.prediction;
  if (!prediction?.card) return hint("There is no prediction for this launch.");
  const most = largest(prediction.terms.map(([, , us]) => us)) || 1;
  const rows = prediction.terms.map(([name, working, us]) =>
    html(
      "tr",
      { class: name === prediction.limit ? "chosen" : null },
      cells(
        name + (name === prediction.limit ? " (the limit)" : ""),
        working,
        microseconds(us),
        bar(us / most),
      ),
    ),
  );
  return html(
    "div",
    { id: "prediction" },
    html(
      "p",
      { class: "verdict" },
      html("b", {}, `Predicted: ${microseconds(prediction.us)}`),
      ` for this launch on the ${prediction.card}. The limit is ${prediction.limit}.`,
    ),
    table(["Part of the card", "Its work and speed", "Predicted", ""], rows),
    html("p", {}, `In all: ${prediction.sum}`),
 hint(`${prediction.occupancy}. This comes from a model: nothing ran on a card.`),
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
        `${sign} ${span.what}`.slice(0, Math.floor(width / 9)),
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
        `small ${i < 4 ? "centred" : "before"}`,
      ),
    ];
  });
  return html(
    "div",
    { id: "timeline" },
    html("h3", {}, `Predicted timeline${card ? ` on the ${card}` : ""}`),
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
      ". Work in different streams can overlap.",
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
