// Small SVG charts that follow the page's colours. They are drawn at the size that they get, so their text never shrinks.

import { divisible, scale, textWidth, ticks, ticksAcross } from "./axes.js";
import { h, svg } from "./dom.js";

const DASHES = ["", "9 5", "2 5", "12 4 2 4"];
const LONGEST_NAME = 7; // ems, beyond which a heat map numbers its moves and lists their names below

const label = (x, y, text, anchor = "middle", more = {}) => svg("text", { x, y, dy: ".35em", "text-anchor": anchor, ...more }, text);
const legend = (keys) => h("ul", { class: "legend" }, keys);

/** `paint` gets the `width`, `height` and `em` in pixels whenever they change, and returns the shapes. */
function drawing(description, paint, shape = "") {
  const picture = svg("svg", { role: "img", "aria-label": description });
  const box = h("div", { class: `drawing ${shape}` }, picture);
  new ResizeObserver(([{ contentRect: { width, height } }]) => {
    if (!width) return;
    picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    picture.replaceChildren();
    const em = parseFloat(getComputedStyle(box).fontSize);
    for (const part of paint({ width, height, em }).flat(Infinity)) picture.append(part);
  }).observe(box);
  return box;
}

function widened(values) {
  const [low, high] = [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
  const margin = high / 20 - low / 20 || Math.abs(high) / 20 || 1;
  return [Math.max(low - margin, -Number.MAX_VALUE), Math.min(high + margin, Number.MAX_VALUE)];
}

/** Axes around the shapes that `paint` makes from the two scales. The titles are ordinary text, which wraps. */
function plot({ xLabel, yLabel, xText, yText, wholeX, wholeY, description, ...ranges }, paint, ...below) {
  const [x, y] = [divisible(ranges.x), divisible(ranges.y)];
  const framed = drawing(description, (size) => {
    const { width, height, em } = size;
    const levels = ticks(y, { isWhole: wholeY, write: yText });
    const left = Math.max(0, ...levels.map(({ text }) => textWidth(text, em))) + 10;
    const [right, top, bottom] = [width - em, 0.8 * em, height - 2.2 * em];
    const [across, up] = [scale(x, left, right), scale(y, bottom, top)];
    return [
      levels.map(({ value, text }) =>
        [svg("path", { class: "rule", d: `M${left} ${up(value)}H${right}` }), label(left - 7, up(value), text, "end")]),
      ticksAcross(x, across, size, { isWhole: wholeX, write: xText }).map((tick) =>
        [svg("path", { class: "axis", d: `M${across(tick.value)} ${bottom}v5` }), label(tick.x, bottom + 1.4 * em, tick.text)]),
      svg("path", { class: "axis", fill: "none", d: `M${left} ${top}V${bottom}H${right}` }),
      paint(across, up),
    ];
  });
  return h("div", { class: "chart" }, h("p", { class: "title" }, yLabel), framed, h("p", { class: "title across" }, xLabel), below);
}

/** Each line has `points`, a `name` for the legend, and a `style` number or the class `envelope`. */
export function lineChart({ lines, dot, ...axes }) {
  const y = axes.y ?? widened(lines.flatMap((line) => line.points.map((point) => point[1])));
  const stroke = (line, points) => svg("polyline", {
    points, class: line.class ?? `c${line.style % 6}`, "stroke-dasharray": DASHES[(line.dash ?? line.style) % 4] || null,
  });
  const keys = lines.map((line) =>
    h("li", {}, svg("svg", { viewBox: "0 0 32 12", "aria-hidden": "true" }, stroke(line, "0,6 32,6")), " ", line.name));
  return plot({ ...axes, y }, (across, up) => [
    lines.map((line) => stroke(line, line.points.map(([a, b]) => `${across(a)},${up(b)}`).join(" "))),
    dot ? svg("circle", { cx: across(dot[0]), cy: up(dot[1]), r: 7 }) : [],
  ], legend(keys));
}

export function histogram(counts, description) {
  const lengths = Object.keys(counts).map(Number);
  const [low, high] = [Math.min(...lengths), Math.max(...lengths)];
  const size = Math.ceil((high - low + 1) / 60);
  const bins = Array(Math.floor((high - low) / size) + 1).fill(0);
  for (const length of lengths) bins[Math.floor((length - low) / size)] += counts[length];
  const axes = {
    x: [low - 1.5, low + bins.length * size + 0.5], y: [0, Math.max(...bins) * 1.05], wholeX: true, wholeY: true,
    xLabel: size > 1 ? `Questions asked, in groups of ${size}` : "Questions asked", yLabel: "Games", description,
  };
  return plot(axes, (across, up) => bins.map((count, i) => svg("rect", {
    class: "c0", x: across(low + (i + 0.05) * size - 0.5), y: up(count),
    width: (across(size) - across(0)) * 0.9, height: up(0) - up(count),
  })));
}

/** The labels for one side of a heat map, and the keys that explain them if the names are too long to be labels. */
function namesOf(moves, letter) {
  const names = moves.map(([name]) => name);
  if (names.every((name) => textWidth(name, 16) <= 16 * LONGEST_NAME)) return [names, []];
  return [names.map((_, i) => `${letter}${i + 1}`), names.map((name, i) => h("li", {}, h("b", {}, `${letter}${i + 1}`), ` ${name}`))];
}

/** Blue above the value and orange below it, with each player's mix on the margin. */
export function heatMap(table, value, [rows, columns], description) {
  const [[rowNames, rowKeys], [columnNames, columnKeys]] = [namesOf(rows, "R"), namesOf(columns, "C")];
  const distance = (entry) => Math.abs(entry / 2 - value / 2);
  const reach = table.flat().reduce((most, entry) => Math.max(most, distance(entry)), 0) || 1;
  const most = Math.max(...[...rows, ...columns].map((move) => move[2]));
  const map = drawing(description, ({ width, height, em }) => {
    const widest = (names) => Math.max(...names.map((name) => textWidth(name, em)));
    const [left, margin] = [widest(rowNames) + 10, 3 * em];
    const wide = (width - left - margin) / columns.length;
    const isTurned = widest(columnNames) + em / 2 > wide;
    const bottom = height - (isTurned ? widest(columnNames) + 10 : 2 * em);
    const high = (bottom - margin) / rows.length;
    const isNamed = (i, room) => i % Math.ceil((1.4 * em) / room) === 0;
    const barOf = (share) => ((margin - 6) * share) / most;
    const cells = table.map((row, i) => row.map((entry, j) => svg("rect", {
      x: left + j * wide, y: margin + i * high, width: wide - Math.min(1, wide / 8), height: high - Math.min(1, high / 8),
      class: entry > value ? "c0" : "c1", opacity: 0.04 + 0.9 * (distance(entry) / reach),
    })));
    const beside = rows.map(([, , share], i) => [
      svg("rect", { x: width - margin + 6, y: margin + (i + 0.15) * high, width: barOf(share), height: high * 0.7 }),
      isNamed(i, high) ? label(left - 7, margin + (i + 0.5) * high, rowNames[i], "end") : []]);
    const columnLabel = (x, name) =>
      (isTurned ? label(x, bottom + 7, name, "end", { transform: `rotate(-90 ${x} ${bottom + 7})` }) : label(x, bottom + em, name));
    const above = columns.map(([, , share], j) => [
      svg("rect", { x: left + (j + 0.15) * wide, y: margin - 6 - barOf(share), width: wide * 0.7, height: barOf(share) }),
      !isTurned || isNamed(j, wide) ? columnLabel(left + (j + 0.5) * wide, columnNames[j]) : []]);
    return [cells, beside, above];
  }, "tall");
  const keys = [rowKeys, columnKeys].filter((some) => some.length).map((some) => h("ul", { class: "legend names" }, some));
  return h("div", { class: "chart" }, map, keys, h("p", { class: "hint" }, description));
}

/** The candidates from `low` to `high`, taller for each lie that they have left. */
export function numberLine(runs, lies, [low, high], question, description) {
  const line = drawing(description, (size) => {
    const [across, base] = [scale([low, high + 1], size.em, size.width - size.em), size.height - 2 * size.em];
    const bar = (first, last, share, colour) => svg("rect", {
      x: across(first), y: base * (1 - share), width: Math.max(across(last + 1) - across(first), 2), height: base * share, class: colour,
    });
    return [
      bar(low, high, 0.12, "gone"),
      runs.map(([first, last, left]) => bar(first, last, 0.15 + (0.65 * (left + 1)) / (lies + 1), `c${lies - left}`)),
      ticksAcross([low, high], (value) => across(value + 0.5), size, { isWhole: true, write: String })
        .map(({ value, x, text }) =>
          [svg("path", { class: "axis", d: `M${across(value + 0.5)} ${base}v5` }), label(x, base + 1.2 * size.em, text)]),
      question === null ? [] : svg("rect", { x: across(question + 1) - 1, y: 0, width: 2, height: base + 4 }),
    ];
  }, "flat");
  const key = (colour, text) => h("li", { class: colour }, `■ ${text}`);
  const keys = Array.from({ length: lies + 1 }, (_, used) =>
    key(`c${used}`, lies ? `${lies - used} ${lies - used === 1 ? "lie" : "lies"} left` : "Still possible"));
  return h("div", { class: "chart" }, line, legend(keys));
}
