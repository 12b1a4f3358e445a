// Puts numbers and positions into words.
"use strict";

const number = (value, decimals = 0) =>
  value.toLocaleString("en", { maximumFractionDigits: decimals });

const counted = (value, noun, nouns = `${noun}s`) =>
  `${number(value, 2)} ${value === 1 ? noun : nouns}`;

// A whole number, or three significant digits, as the profiler prints it.
const microseconds = (us) =>
  `${us >= 99.95 ? number(us) : Number(us.toPrecision(3))} \u00b5s`;

// "5", or "(5, 1)": no more coordinates than the launch uses.
function position(index, [x, y, z]) {
  const at = [index % x, Math.floor(index / x) % y, Math.floor(index / x / y)];
  if (y === 1 && z === 1) return `${index}`;
  return `(${at.slice(0, z === 1 ? 2 : 3).join(", ")})`;
}

const extent = ([x, y, z]) =>
  [x, y, z].slice(0, z > 1 ? 3 : y > 1 ? 2 : 1).join(" \u00d7 ");

const shortened = (text, most) =>
  text.length > most ? `${text.slice(0, most - 1)}\u2026` : text;

// "0-3, 8, 12-15"
function spans(numbers) {
  const firsts = numbers.filter((one) => !numbers.includes(one - 1));
  const lasts = numbers.filter((one) => !numbers.includes(one + 1));
  return firsts
    .map((first, i) => (first === lasts[i] ? first : `${first}\u2013${lasts[i]}`))
    .join(", ");
}
