// The place in a view that says what it is waiting for, or what went wrong and how to go on.

import { button, h } from "./dom.js";

const PATIENCE = 400; // milliseconds, so that a quick reply makes nothing flash

export class Notice {
  constructor(box) {
    this.box = box;
    box.role = "alert";
  }

  clear() {
    clearTimeout(this.timer);
    this.box.replaceChildren();
  }

  /** `actions` has a function for each button's text. */
  show(kind, text, actions = {}) {
    this.clear();
    const buttons = Object.entries(actions).map(([name, click]) => button(name, click));
    this.box.append(h("div", { class: `notice ${kind}` }, h("p", {}, text), buttons));
  }

  working(text, actions) {
    this.clear();
    this.timer = setTimeout(() => this.show("working", text, actions), PATIENCE);
  }

  /** It is brought into view, unless that would take the page away from what the user is typing. */
  error(text, actions, isTyping = false) {
    this.show("error", text, actions);
    if (!isTyping) this.box.firstChild.scrollIntoView({ block: "nearest" });
  }
}
