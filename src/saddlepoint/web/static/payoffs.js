// One player's table of payoffs, with their own moves as the rows.

import { h } from "./dom.js";

/** `played` has the row and the column of a cell to mark. */
export function payoffTable({ caption, rows, columns, cells }, played = null) {
  const cell = ([own, other], i, j) => {
    const parts = other === undefined ? [own] : [h("b", {}, own), `, ${other}`];
    return h("td", { "aria-current": played?.[0] === i && played[1] === j ? "true" : null }, parts);
  };
  const head = h("tr", {}, h("td", {}, "You \\ Opponent"), columns.map((name) => h("th", { scope: "col" }, name)));
  const body = rows.map((name, i) => h("tr", {}, h("th", { scope: "row" }, name), cells[i].map((texts, j) => cell(texts, i, j))));
  return h("figure", { class: "payoffs" },
    h("figcaption", { class: "hint" }, caption),
    h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "Table of payoffs" }, h("table", {}, head, body)));
}
