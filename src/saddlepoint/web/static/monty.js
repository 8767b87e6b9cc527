// The Monty Hall view.

import { lineChart } from "./charts.js";
import { $, fieldsOf, h, onSubmit, options, table } from "./dom.js";
import { Session } from "./session.js";

const STRATEGIES = { stay: "Stayed", switch: "Switched", "no offer": "Had no choice" };
const CLOSED = { opened: [], car: null, held: 0, said: [], offer: false };

export function startMonty(choices) {
  const form = $("monty-form");
  const session = new Session({ kind: "monty", box: $("monty-error"), draw: ({ view }) => show(view, !view.turn) });
  let doors = [];
  let latest = CLOSED;

  function show(view, isNew) {
    latest = view;
    if (isNew) {
      doors = Array.from({ length: fieldsOf(form).doors }, (_, i) => h("button", { click: () => choose(i + 1) }));
      $("doors").replaceChildren(...doors);
      $("monty-verdict").replaceChildren();
      $("monty-chart").replaceChildren();
      $("doors").className = doors.length > 6 ? "many" : "";
      $("monty-story").textContent = `Monty ${choices.hosts[fieldsOf(form).host]}.`;
    }
    doors.forEach((button, i) => {
      const behind = view.car === i + 1 ? "car" : view.car || view.opened.includes(i + 1) ? "goat" : "";
      const held = view.held === i + 1;
      button.className = `${behind} ${held ? "held" : ""}`;
      button.ariaDisabled = String(Boolean(behind));
      button.ariaLabel = [`Door ${i + 1}`, behind, held && "your pick"].filter(Boolean).join(", ");
      button.replaceChildren(h("b", {}, String(i + 1)), h("span", {}, behind), h("span", {}, held ? "your pick" : ""));
    });
    const next = view.offer ? "Stay, or switch?" : view.car ? "" : "Which door would you like to pick?";
    $("monty-said").textContent = [...view.said.map((line) => line.replace(/\w$/, "$&.")), next].join(" ");
    $("monty-again").hidden = !view.car;
    if (view.car) $("monty-again").focus();
    const rows = Object.entries(view.tally).filter(([strategy, [played]]) => played || strategy !== "no offer").map(([strategy, [played, won]]) =>
      [STRATEGIES[strategy], String(played), String(won), played ? `${((100 * won) / played).toFixed(1)}%` : ""]);
    $("monty-tally").replaceChildren(table([["You", "Games", "Won", "Win rate"], ...rows]));
  }

  function choose(door) {
    if (!latest.car && !latest.opened.includes(door)) session.move(door);
  }

  const begin = () => session.start({ kind: "monty", ...fieldsOf(form) });
  form.elements.host.append(...options(Object.keys(choices.hosts)));
  form.addEventListener("change", begin);
  onSubmit(form, begin);
  $("monty-again").onclick = () => {
    show({ ...latest, ...CLOSED }, false);
    doors[0].focus();
  };
  onSubmit($("monty-run"), async () => {
    const result = await runMany($("monty-run"), $("monty-verdict"), { kind: "monty", ...fieldsOf(form) });
    if (result) showRun(result);
  });
  begin();
}

function showRun(result) {
  const end = Math.max(Math.log10(result.stay.games), 1);
  const lines = ["switch", "stay"].flatMap((strategy, style) => {
    const { trace, chance, odds } = result[strategy];
    const points = trace.filter(([, offered]) => offered).map(([games, offered, won]) => [Math.log10(games), won / offered]);
    return [
      { name: strategy === "stay" ? "Staying" : "Switching", style, points },
      { name: `Exact odds: ${odds}`, style, dash: 2, points: [[0, chance], [end, chance]] },
    ];
  });
  $("monty-verdict").textContent = result.verdict.join(" ");
  $("monty-chart").replaceChildren(lineChart({
    lines, x: [0, end], y: [0, 1], wholeX: true, xLabel: "Games played", yLabel: "Share won",
    xText: (power) => (power > 4 ? `1e${power}` : String(10 ** power)), yText: (share) => `${Math.round(100 * share)}%`,
    description: "Both running win rates close in on their exact odds.",
  }));
}
