// Small SVG charts that follow the page's colours.

import { h, short, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [520, 320, 66, 26, 14, 52];
const DASHES = ["", "9 5", "2 5", "12 4 2 4"];

const clipped = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const label = (x, y, text, anchor = "middle", more = {}) => svg("text", { x, y, "text-anchor": anchor, ...more }, text);
const picture = (height, description, ...parts) =>
  svg("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": description }, ...parts);

function ticks([low, high], whole) {
  const rough = (high - low) / 5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max([1, 2, 5, 10].map((m) => m * unit).find((size) => size >= rough), whole ? 1 : 0);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.min(Math.floor(high / step) - first + 1, 8) }, (_, i) => (first + i) * step);
}

function widened(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = (high - low) * 0.05 || Math.abs(high) * 0.05 || 1;
  return [low - margin, high + margin];
}

function frame({ x, y, xLabel, yLabel, xText = short, yText = short, wholeX = false }) {
  const across = (value) => LEFT + ((value - x[0]) / (x[1] - x[0])) * (WIDTH - LEFT - RIGHT);
  const up = (value) => HEIGHT - BOTTOM - ((value - y[0]) / (y[1] - y[0])) * (HEIGHT - BOTTOM - TOP);
  const middle = (HEIGHT - BOTTOM + TOP) / 2;
  const parts = [
    svg("path", { class: "axis", fill: "none", d: `M${LEFT} ${TOP}V${HEIGHT - BOTTOM}H${WIDTH - RIGHT}` }),
    ticks(x, wholeX).map((value) => label(across(value), HEIGHT - BOTTOM + 19, xText(value))),
    ticks(y).map((value) => label(LEFT - 6, up(value) + 5, yText(value), "end")),
    label((WIDTH + LEFT - RIGHT) / 2, HEIGHT - 8, clipped(xLabel, 58)),
    label(14, middle, clipped(yLabel, 34), "middle", { transform: `rotate(-90 14 ${middle})` }),
  ];
  return { across, up, parts };
}

/** Each line has `points`, a `name` for the legend, and a `style` number or the class `envelope`. */
export function lineChart({ lines, dot, description, ...axes }) {
  const y = axes.y ?? widened(lines.flatMap((line) => line.points.map((point) => point[1])));
  const { across, up, parts } = frame({ ...axes, y });
  const stroke = (line, points) => svg("polyline", {
    points, class: line.class ?? `c${line.style % 6}`, "stroke-dasharray": DASHES[(line.dash ?? line.style) % 4] || null,
  });
  const drawn = lines.map((line) => stroke(line, line.points.map(([a, b]) => `${across(a)},${up(b)}`).join(" ")));
  const mark = dot ? [svg("circle", { cx: across(dot[0]), cy: up(dot[1]), r: 7 })] : [];
  const keys = lines.map((line) =>
    h("li", {}, svg("svg", { viewBox: "0 0 32 12", "aria-hidden": "true" }, stroke(line, "0,6 32,6")), " ", line.name));
  return h("div", {}, picture(HEIGHT, description, parts, drawn, mark), h("ul", { class: "legend" }, keys));
}

export function histogram(counts, description) {
  const lengths = Object.keys(counts).map(Number);
  const [low, high] = [Math.min(...lengths), Math.max(...lengths)];
  const size = Math.ceil((high - low + 1) / 60);
  const bins = Array(Math.floor((high - low) / size) + 1).fill(0);
  for (const length of lengths) bins[Math.floor((length - low) / size)] += counts[length];
  const x = [low - 1.5, low + bins.length * size + 0.5];
  const { across, up, parts } = frame({ x, y: [0, Math.max(...bins) * 1.05], xLabel: "Questions asked", yLabel: "Games", wholeX: true });
  const bars = bins.map((count, i) => svg("rect", {
    class: "c0", x: across(low + (i + 0.05) * size - 0.5), y: up(count),
    width: (across(size) - across(0)) * 0.9, height: up(0) - up(count),
  }));
  return picture(HEIGHT, description, parts, bars);
}

/** Blue above the value and orange below it, with each player's mix on the margin. */
export function heatMap(table, value, [rows, columns], description) {
  const [left, top, side, tall] = [96, 56, 350, 230];
  const [wide, high] = [side / columns.length, tall / rows.length];
  const reach = Math.max(...table.flat().map((entry) => Math.abs(entry - value))) || 1;
  const cells = table.map((row, i) => row.map((entry, j) => svg("rect", {
    x: left + j * wide, y: top + i * high, width: wide - 1, height: high - 1,
    class: entry > value ? "c0" : "c1", opacity: 0.04 + (0.9 * Math.abs(entry - value)) / reach,
  })));
  const most = Math.max(...[...rows, ...columns].map((move) => move[2]));
  const beside = rows.map(([name, , share], i) => [
    svg("rect", { x: left + side + 6, y: top + (i + 0.15) * high, width: (56 * share) / most, height: high * 0.7 }),
    label(left - 6, top + (i + 0.5) * high + 5, high > 14 ? clipped(name, 11) : "", "end")]);
  const above = columns.map(([name, , share], j) => [
    svg("rect", { x: left + (j + 0.15) * wide, y: top - 6 - (46 * share) / most, width: wide * 0.7, height: (46 * share) / most }),
    label(left + (j + 0.5) * wide, top + tall + 18, wide > 18 ? clipped(name, Math.floor(wide / 8)) : "")]);
  return h("div", {}, picture(HEIGHT, description, cells, beside, above), h("p", { class: "hint" }, description));
}

/** The candidates from `low` to `high`, taller for each lie that they have left. */
export function numberLine(runs, lies, [low, high], question, description) {
  const across = (value) => 20 + ((value - low) / (high - low + 1)) * (WIDTH - 40);
  const bar = (first, last, height, colour) => svg("rect", {
    x: across(first), y: 66 - height, width: Math.max(across(last + 1) - across(first), 2), height, class: colour,
  });
  const bars = runs.map(([first, last, left]) => bar(first, last, 10 + (40 * (left + 1)) / (lies + 1), `c${lies - left}`));
  const marks = ticks([low, high], true).map((value) => label(across(value + 0.5), 86, String(value)));
  const asked = question === null ? [] : [svg("rect", { x: across(question + 1) - 1, y: 4, width: 2, height: 66 })];
  const keys = Array.from({ length: lies && lies + 1 }, (_, used) =>
    h("li", { class: `c${used}` }, `■ ${used} ${used === 1 ? "lie" : "lies"} used`));
  return h("div", {}, picture(92, description, bar(low, high, 8, "gone"), bars, marks, asked), h("ul", { class: "legend" }, keys));
}
