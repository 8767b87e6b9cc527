// One turn of a search: the number line, what is known, and the question to ask or to answer.

import { numberLine } from "./charts.js";
import { button, h, onSubmit } from "./dom.js";

const LONG_LINE = 200; // a longer line zooms in, so that the last few candidates can still be seen

/**
 * Put `element` on the page, and call `draw` with each view from the server. `move` gets a number or an answer,
 * and `{ typed }`. There is a Hint button if the view has a hint.
 */
export class SearchTurn {
  constructor(move) {
    this.line = h("div");
    this.known = h("p");
    this.prompt = h("p", { class: "lead", tabindex: -1 });
    this.doubt = h("p", { class: "hint" });
    this.split = h("input", { type: "number", required: "" });
    this.ask = h("form", { class: "controls", hidden: "" },
      h("label", {}, "Is it higher than ", this.split), h("button", { class: "primary" }, "Ask"));
    this.reply = h("div", { class: "controls big", hidden: "" },
      button("Higher", () => move(true, { typed: false })), button("Not higher", () => move(false, { typed: false })));
    this.advice = h("span", { role: "status" });
    this.hint = h("div", { class: "controls", hidden: "" }, button("Hint", () => this.advise()), this.advice);
    this.asked = h("ol", { class: "asked", reversed: "", tabindex: 0, hidden: "", "aria-label": "Questions so far" });
    onSubmit(this.ask, () => move(this.split.valueAsNumber, { typed: true }));
    // The controls come before the text whose length changes, so that they stay under the finger.
    this.element = h("div", { class: "search-turn" }, this.line, h("div", { role: "status" }, this.prompt),
      h("div", { "data-moves": "" }, this.ask, this.reply), h("div", { role: "status" }, this.known, this.doubt), this.hint, this.asked);
  }

  advise() {
    if (typeof this.view.hint === "number") this.split.value = this.view.hint;
    this.advice.textContent = this.view.hint_text;
  }

  draw(view, { n, lies, side }) {
    const [hadFocus, searches] = [this.element.contains(document.activeElement), side === "search"];
    const [low, high] = [view.runs[0][0], view.runs.at(-1)[1]];
    const margin = Math.max(high - low, 10);
    const span = n <= LONG_LINE ? [0, n] : [Math.max(low - margin, 0), Math.min(high + margin, n)];
    this.view = view;
    this.line.replaceChildren(numberLine(view.runs, lies, span, view.question, view.state));
    const next = searches
      ? view.asked.at(-1) ?? "Ask your first question."
      : `Question ${view.count + 1}: Is your number higher than ${view.question}?`;
    this.prompt.textContent = view.over ? view.state : next;
    this.known.textContent = view.over ? "" : view.state;
    this.doubt.textContent = view.doubt ?? "";
    Object.assign(this.split, { value: "", min: low, max: high - 1 });
    this.ask.hidden = view.over || !searches;
    this.reply.hidden = view.question === null;
    this.hint.hidden = !view.hint_text;
    this.advice.textContent = "";
    this.asked.replaceChildren(...view.asked.map((text) => h("li", {}, text)).reverse());
    Object.assign(this.asked, { start: view.count, hidden: !view.count });
    if (hadFocus && view.over) this.prompt.focus();
    else if (hadFocus && searches) this.split.focus();
  }
}
