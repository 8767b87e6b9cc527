// What a student sees of each kind of activity.
//
// A scene gets `move`, which sends a move, or null to leave a game that is over. It has an `element`, `draw` for each
// game from the server, the text of its `rules`, and the rows of the student's `record`.

import { button, h } from "./dom.js";
import { Doors, STRATEGIES } from "./doors.js";
import { payoffTable } from "./payoffs.js";
import { drawPosition, MANY_MOVES } from "./position.js";
import { SearchTurn } from "./turn.js";

const onwards = (isLast) => (isLast ? "Finish" : "Next round");

function monty(move) {
  const doors = new Doors(move, () => move(null));
  return {
    element: doors.element,
    draw({ view }, isLast) {
      doors.next.textContent = onwards(isLast);
      doors.draw(view, view.doors);
    },
    rules: ({ rules }) => "One door hides a car, and the others hide goats. After you pick one, Monty, the host, opens some of "
      + `the others. You may then stay with your door, or switch to another that is still closed. ${rules}`,
    record: (rows) => [
      ["You", "Games", "Won"],
      ...rows.map(({ outcome, games, total }) => [STRATEGIES[outcome], String(games), total]),
    ],
  };
}

function search(move) {
  const turn = new SearchTurn(move);
  const next = button("", () => move(null), "primary");
  turn.ask.after(h("div", { class: "controls" }, next));
  return {
    element: turn.element,
    draw({ view }, isLast) {
      turn.draw(view, { ...view, side: "search" });
      next.textContent = onwards(isLast);
      next.parentNode.hidden = !view.over;
    },
    rules: ({ n, lies }) => `The hider has a whole number from 0 to ${n}. Find it in as few questions as you can. The game ends `
      + `when only one number is possible. The hider may ${["not lie", "lie once", "lie up to twice"][lies] ?? `lie up to ${lies} times`}.`,
    record: ([{ games, total }]) => [["Searches finished", String(games)], ["Questions in all", total]],
  };
}

function promptFor({ status, view: { chosen, verdict } }) {
  if (status === "over") return verdict || "The round is over.";
  return status === "move" ? "Choose your move." : `${chosen ? `You chose ${chosen}. ` : ""}Waiting for your opponent...`;
}

function game(move) {
  const [position, payoffs, told] = [h("div"), h("div"), h("div", { role: "status", tabindex: -1 })];
  const moves = h("div", { class: "controls big", role: "group", "aria-label": "Your move" });
  const element = h("div", {}, h("div", { "data-moves": "" }, position, told, moves), payoffs);
  return {
    element,
    draw({ seat, status, view }, isLast) {
      const hadFocus = element.contains(document.activeElement);
      position.replaceChildren(drawPosition(view.position, view.moves, move));
      told.replaceChildren(
        h("p", {}, view.latest.join(" ")), h("p", { class: "lead" }, promptFor({ status, view })), h("p", {}, view.outcome ?? ""));
      moves.replaceChildren(...(status === "over"
        ? [button(onwards(isLast), () => move(null), "primary")]
        : view.moves.map((name, index) => button(name, () => move(index)))));
      moves.classList.toggle("many", view.moves.length > MANY_MOVES);
      payoffs.replaceChildren(view.payoffs ? payoffTable(view.payoffs, view.line && [view.line[seat], view.line[1 - seat]]) : "");
      if (hadFocus) told.focus({ preventScroll: true }); // not a button, which a key that is still down would press
    },
    rules: ({ rules }) => rules,
    record: ([{ games, total }]) => [["Rounds finished", String(games)], ["Your total", total]],
  };
}

export const SCENES = { monty, search, game };
