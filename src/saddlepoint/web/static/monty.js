// The Monty Hall view.

import { lineChart } from "./charts.js";
import { $, fill, h, onSubmit, options, table } from "./dom.js";
import { Doors, STRATEGIES, UNPICKED } from "./doors.js";
import { Job } from "./job.js";
import { agree, chartWithDownloads, counted, settingsOf } from "./runs.js";
import { Session } from "./session.js";
import { keep, recall } from "./stored.js";

const NO_OFFER = {
  forgetful: "he showed the car",
  devilish: "the first pick was a goat, so he offered no switch",
  angelic: "the first pick was the car, so he offered no switch",
};

const showText = ({ host, doors, opens }) => `the ${host} host, who opens ${opens} of ${doors} doors`;

export function startMonty(choices) {
  const form = $("monty-form");
  const doors = new Doors(choose, again);
  $("monty-game").append(doors.element);
  const session = new Session({ kind: "monty", box: $("monty-notice"), draw });
  const tallies = recall("monty:tallies") ?? {}; // for each setting, the tally of each of its sessions
  let starting = null; // the latest start: its `settings`, and a promise of whether it `began`
  let isTyping = false;

  function draw({ id, settings, view, notes }) {
    if (!isTyping) fill(form, settings);
    tell();
    doors.draw(notes.dismissed === view.turn ? UNPICKED : view, settings.doors);
    const show = showText(settings);
    if (view.turn) tallies[show] = { ...tallies[show], [id]: view.tally };
    keep("monty:tallies", tallies);
    $("monty-tally").replaceChildren(...tallyOf(show, Object.values(tallies[show] ?? {})));
  }

  /** Whatever goes by the form rather than by the game. */
  function tell() {
    $("monty-story").textContent = choices.about.hosts[form.elements.host.value];
    if (job.state.settings && !agree(settingsOf(form), job.state.settings)) job.clear();
  }

  /** A door that is clicked just after a setting has changed is picked in the new game. */
  async function choose(door) {
    if (session.phase === "starting" && !(await starting?.began && door <= session.state.settings.doors)) return;
    session.move(door);
  }

  function again() {
    if (session.phase === "ready") session.show({ ...session.state, notes: { dismissed: session.state.view.turn } });
  }

  function apply() {
    const settings = settingsOf(form);
    if (agree(settings, (session.phase === "starting" ? starting : session.state)?.settings)) return;
    starting = { settings, began: session.start(settings) };
  }

  function settle() {
    isTyping = false;
    apply();
  }

  // A setting applies as soon as it makes sense, so the doors do not move under the next click.
  form.addEventListener("input", ({ target }) => {
    isTyping = target.type === "number";
    tell();
    const { doors: count, opens } = settingsOf(form);
    if (form.checkValidity() && opens <= count - 2) apply();
  });
  // "He opens" is lowered only once "Doors" is complete, since 30 begins as 3.
  form.addEventListener("change", ({ target }) => {
    const { doors: count, opens } = form.elements;
    if (target === count && count.validity.valid && opens.valueAsNumber > count.valueAsNumber - 2) opens.value = count.valueAsNumber - 2;
    settle();
  });
  form.addEventListener("focusout", () => (isTyping = false));
  onSubmit(form, settle);
  form.elements.host.append(...options(Object.keys(choices.hosts)));
  fill(form, session.state?.settings ?? {});
  const job = startRuns(form);
  tell();
  if (!session.resume()) apply();
}

function tallyOf(show, tallies) {
  const rows = Object.entries(STRATEGIES).flatMap(([strategy, name]) => {
    const [played, won] = [0, 1].map((i) => tallies.reduce((sum, tally) => sum + tally[strategy][i], 0));
    const rate = played ? `${((100 * won) / played).toFixed(1)}%` : "";
    return played || strategy !== "no offer" ? [[name, String(played), String(won), rate]] : [];
  });
  return [
    table([["You", "Games", "Won", "Win rate"], ...rows]),
    h("p", { class: "hint" }, `These are your games against ${show}. Each setting keeps its own tally.`),
  ];
}

function startRuns(showForm) {
  const form = $("monty-run");
  const job = new Job({ route: "run", box: $("monty-run-notice"), key: "monty:run", waiting: "Playing the games...", draw });

  function draw({ result, settings }) {
    if (settings) fill(form, settings);
    $("monty-verdict").replaceChildren(...(result ? verdictOf(result, settings).map((text) => h("p", {}, text)) : []));
    $("monty-chart").replaceChildren(...(result ? chartOf(result, settings) : []));
  }

  form.addEventListener("input", () => job.clear());
  onSubmit(form, () => job.run({ kind: "monty", ...settingsOf(showForm), ...settingsOf(form) }));
  job.resume();
  return job;
}

function verdictOf({ verdict, stay, switch: swap }, { host, games }) {
  const uncounted = 2 * games - stay.offered - swap.offered;
  const why = `Only the games in which Monty offered a switch are counted. In ${uncounted.toLocaleString("en")} of the `
    + `${counted(2 * games, "game")}, ${NO_OFFER[host]}.`;
  return uncounted ? [verdict.join(" "), why] : [verdict.join(" ")];
}

function chartOf(result, settings) {
  const end = Math.max(Math.log10(settings.games), 1);
  const lines = Object.entries({ switch: "Switching", stay: "Staying" }).flatMap(([strategy, name], style) => {
    const { trace, chance, odds } = result[strategy];
    const points = trace.filter(([, offered]) => offered).map(([games, offered, won]) => [Math.log10(games), won / offered]);
    return [{ name, style, points }, { name: `Exact odds: ${odds}`, style, dash: 2, points: [[0, chance], [end, chance]] }];
  });
  const chart = lineChart({
    lines, x: [0, end], y: [0, 1], wholeX: true, xLabel: "Games played", yLabel: "Share won so far, when a switch was offered",
    xText: (power) => (10 ** power).toLocaleString("en"), yText: (share) => `${Math.round(100 * share)}%`,
    description: "The running win rates of switching and of staying, beside their exact odds.",
  });
  const rows = ["stay", "switch"].map((strategy) => {
    const { offered, won, chance } = result[strategy];
    return { strategy, offered, won, win_rate: offered ? won / offered : "", probability: chance };
  });
  const caption = `${counted(settings.games, "game")} each way against ${showText(settings)}.`;
  return chartWithDownloads({ name: "monty-hall", caption, chart, settings, result, rows });
}
