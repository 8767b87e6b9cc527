// The Play view.

import { lineChart } from "./charts.js";
import { $, fieldsOf, h, onSubmit, options, table } from "./dom.js";
import { Session } from "./session.js";

export function startPlay(choices, currentGame) {
  const form = $("play-form");
  const session = new Session({ kind: "play", box: $("play-error"), draw: ({ view }) => show(view, !view.turn) });
  let points = [];

  function show(view, isNew) {
    if (isNew) points = [[0, 0]];
    if (view.rounds > points.at(-1)[0]) points.push([view.rounds, view.surplus]);
    $("play-opening").textContent = view.opening;
    $("play-table").replaceChildren(...(view.table ? [table(view.table)] : []));
    $("play-said").textContent = view.result ?? (view.seen ? `You see: ${view.seen}` : `Round ${view.rounds + 1}: choose your move.`);
    $("play-score").textContent = view.score || "No round has been played.";
    const buttons = view.result
      ? [h("button", { click: () => session.move(null) }, "Next round")]
      : view.moves.map((move, i) => h("button", { click: () => session.move(i) }, move));
    $("play-moves").replaceChildren(...buttons);
    buttons[0].focus();
    const last = Math.max(view.rounds, 5);
    $("play-chart").replaceChildren(lineChart({
      lines: [{ name: "You", style: 0, points }, { name: view.benchmark.replace("the", "The"), style: 1, points: [[0, 0], [last, 0]] }],
      x: [0, last], wholeX: true, xLabel: "Rounds", yLabel: `Total above ${view.benchmark}`, description: view.score || "No rounds yet",
    }));
  }

  form.elements.game.append(...options(choices.games.map((game) => game.name)));
  onSubmit(form, async () => {
    const { game, seat, opponent } = fieldsOf(form);
    $("play-opening").textContent = "Solving the game...";
    const started = await session.start({ kind: "play", game: game ? { name: game } : currentGame(), player: Number(seat), opponent });
    if (!started && $("play-error").textContent) $("play-opening").textContent = "";
  });
}
