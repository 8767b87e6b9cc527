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
        if (this.fillBlock(event.target, text)) onEdit();
        else onPaste(text);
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
    if (this.data) this.keep(this.data);
    this.data = data;
    this.draw();
  }

  keep(data) {
    this.earlier = [...this.earlier.slice(-100), data];
    $("undo").hidden = false;
  }

  /** A block of numbers that fits, and is not a whole table, goes in at the cell that has the focus. */
  fillBlock(input, text) {
    const block = text.trim().split(/\r?\n/).map((line) => line.split("\t"));
    const i = this.inputs.findIndex((row) => row.includes(input));
    const j = this.inputs[i]?.indexOf(input);
    const fits = i >= 0 && i + j > 0 && block.every((row, k) => this.inputs[i + k]?.[j + row.length - 1]);
    if (!fits || /[\p{L}|]|\d \S/u.test(text)) return false;
    const data = structuredClone(this.data);
    block.forEach((row, k) => data.cells[i + k].splice(j, row.length, ...row));
    this.set(data);
    this.inputs[i][j].focus();
    return true;
  }

  /** Take a rectangle of tabs with a blank corner as it stands, even though it could not be read. */
  fillFromSpreadsheet(text) {
    const [[corner, ...columns], ...body] = text.replace(/[\r\n]+$/, "").split(/\r?\n/).map((line) => line.split("\t"));
    const isRectangle = columns.length && body.length && body.every((row) => row.length === columns.length + 1);
    if (corner || !isRectangle || Math.max(body.length, columns.length) > MOST) return false;
    this.set({ columns, rows: body.map((row) => row[0]), cells: body.map((row) => row.slice(1)) });
    $("editor").hidden = false;
    return true;
  }

  reshape(moreRows, moreColumns) {
    const { rows, columns, cells, players } = this.data;
    const sized = (list, more, make) =>
      Array.from({ length: Math.min(Math.max(list.length + more, 1), MOST) }, (_, i) => list[i] ?? make(i));
    const named = (i) => String(i + 1);
    const filler = /^\(.*, /.test(cells[0][0]) ? cells[0][0] : "0"; // a pair must keep the game's sum
    const blankRow = () => columns.map(() => filler);
    this.set({
      players,
      rows: sized(rows, moreRows, named),
      columns: sized(columns, moreColumns, named),
      cells: sized(cells, moreRows, blankRow).map((row) => sized(row, moreColumns, () => filler)),
    });
    this.onEdit();
  }

  draw() {
    const { rows, columns, cells } = this.data;
    const field = (list, k, name) => h("input", {
      value: list[k], "aria-label": name, autocomplete: "off", spellcheck: "false",
      input: (event) => {
        if (this.typedIn !== event.target) this.keep(structuredClone(this.data));
        this.typedIn = event.target;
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
    for (const [step, [player, move, strict]] of dominated.entries()) {
      const line = player ? this.inputs.map((row) => row[move]) : this.inputs[move];
      for (const input of [this.heads[player][move], ...line]) flag(input, "dominated", `${strict ? "Strictly" : "Weakly"} dominated, at step ${step + 1} of the working`);
    }
    for (const [i, j] of saddles) flag(this.inputs[i][j], "saddle", "Saddle point");
    for (const [i, j] of cells) flag(this.inputs[i][j], "", "Not a number").ariaInvalid = "true";
    $("marks").textContent = [saddles.length && "Saddle points are framed.", dominated.length && "Dominated moves are struck out."].filter(Boolean).join(" ");
  }
}
