// What the Monty Hall and Search views share: their settings, and the chart and downloads of a run of many games.

import { button, download, fieldsOf, h } from "./dom.js";
import { snapshot } from "./snapshot.js";

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** An empty number is sent as empty text, which the server refuses. As null, it would silently get a default. */
export const settingsOf = (form) =>
  Object.fromEntries(Object.entries(fieldsOf(form)).map(([name, value]) => [name, Number.isNaN(value) ? "" : value]));

/** Whether `others` has all these settings. */
export const agree = (settings, others) => Object.entries(settings).every(([name, value]) => others?.[name] === value);

/** `rows` are the CSV's, and hold only numbers and built-in names. Each gets the settings and the seed in front. */
export function chartWithDownloads({ name, caption, chart, settings: { kind, ...settings }, result, rows }) {
  const figure = h("figure", { class: "run" }, h("figcaption", { class: "hint" }, caption), chart);
  const records = rows.map((row) => ({ ...settings, seed: result.seed, ...row }));
  const lines = [Object.keys(records[0]), ...records.map(Object.values)].map((cells) => `${cells.join(",")}\r\n`);
  return [figure, h("div", { class: "controls", role: "group", "aria-label": "Download" },
    h("span", {}, "Download:"),
    button("CSV", () => download(`${name}.csv`, lines.join(""))),
    button("JSON", () => download(`${name}.json`, JSON.stringify({ settings, ...result }, null, 2))),
    button("Picture", async () => download(`${name}.png`, await snapshot(figure), true)))];
}
