// The editable table of payoffs.

import { $, h } from "./dom.js";

const MOST = 30;

export class Grid {
  constructor(onEdit, onPaste) {
    Object.assign(this, { onEdit, data: null, earlier: [], inputs: [] });
    $("grid").addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text");
      if (/[\t\n]/.test(text.trim())) {
        event.preventDefault();
        onPaste(text);
      }
    });
    $("add-row").onclick = () => this.reshape(1, 0);
    $("drop-row").onclick = () => this.reshape(-1, 0);
    $("add-column").onclick = () => this.reshape(0, 1);
    $("drop-column").onclick = () => this.reshape(0, -1);
    $("undo").onclick = () => {
      this.data = this.earlier.pop();
      this.draw();
      this.inputs[0][0].focus();
      onEdit();
    };
  }

  /** Replace the table, keeping the old one for Undo. */
  set(data) {
    if (this.data) this.earlier = [...this.earlier.slice(-20), this.data];
    this.data = data;
    this.draw();
  }

  reshape(moreRows, moreColumns) {
    const { rows, columns, cells, players } = this.data;
    const sized = (list, more, make) =>
      Array.from({ length: Math.min(Math.max(list.length + more, 1), MOST) }, (_, i) => list[i] ?? make(i));
    const named = (i) => String(i + 1);
    const blankRow = () => columns.map(() => "0");
    this.set({
      players,
      rows: sized(rows, moreRows, named),
      columns: sized(columns, moreColumns, named),
      cells: sized(cells, moreRows, blankRow).map((row) => sized(row, moreColumns, () => "0")),
    });
    this.onEdit();
  }

  draw() {
    const { rows, columns, cells } = this.data;
    const field = (list, k, name) => h("input", {
      value: list[k], "aria-label": name, autocomplete: "off", spellcheck: "false",
      input: (event) => {
        list[k] = event.target.value;
        this.onEdit();
      },
    });
    this.heads = [rows.map((_, i) => field(rows, i, `Name of row ${i + 1}`)), columns.map((_, j) => field(columns, j, `Name of column ${j + 1}`))];
    this.inputs = cells.map((row, i) => row.map((_, j) => field(row, j, `Row ${i + 1}, column ${j + 1}`)));
    this.inputs.forEach((row, i) => row.forEach((input, j) => input.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, Enter: 1, ArrowUp: -1 }[event.key];
      if (step) this.inputs[i + step]?.[j].focus();
    })));
    $("grid").replaceChildren(
      h("tr", {}, h("td"), this.heads[1].map((input) => h("th", { scope: "col" }, input))),
      ...this.inputs.map((row, i) => h("tr", {}, h("th", { scope: "row" }, this.heads[0][i]), row.map((input) => h("td", {}, input)))));
    $("undo").hidden = !this.earlier.length;
  }

  mark({ cells = [], saddles = [], dominated = [] }) {
    const flag = (input, kind, title) => Object.assign(input, { className: kind, title });
    for (const input of $("grid").querySelectorAll("input")) flag(input, "", "").ariaInvalid = "false";
    for (const [player, move, strict] of dominated) {
      const line = player ? this.inputs.map((row) => row[move]) : this.inputs[move];
      for (const input of [this.heads[player][move], ...line]) flag(input, "dominated", `${strict ? "Strictly" : "Weakly"} dominated`);
    }
    for (const [i, j] of saddles) flag(this.inputs[i][j], "saddle", "Saddle point");
    for (const [i, j] of cells) flag(this.inputs[i][j], "", "Not a number").ariaInvalid = "true";
    $("marks").textContent = [saddles.length && "Saddle points are framed.", dominated.length && "Dominated moves are struck out."].filter(Boolean).join(" ");
  }
}
