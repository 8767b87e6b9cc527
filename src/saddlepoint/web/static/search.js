// The Search view.

import { histogram, numberLine } from "./charts.js";
import { $, fieldsOf, h, onSubmit, options } from "./dom.js";
import { Session } from "./session.js";

export function startSearch(choices) {
  const [form, run, split] = [$("search-form"), $("search-run"), $("ask").elements.split];
  const session = new Session({ kind: "search", box: $("search-error"), draw: ({ view }) => show(view, !view.turn) });
  let rules, hint, hintText;

  function show(view, isNew) {
    if (isNew) rules = fieldsOf(form);
    [hint, hintText] = [view.hint, view.hint_text];
    const [low, high] = [view.runs[0][0], view.runs.at(-1)[1]];
    const margin = Math.max(high - low, 10);
    // A long line zooms in, so that the last few candidates can still be seen.
    const span = rules.n <= 200 ? [0, rules.n] : [Math.max(low - margin, 0), Math.min(high + margin, rules.n)];
    $("line").replaceChildren(numberLine(view.runs, rules.lies, span, view.question, view.state));
    const latest = rules.side === "search" && view.count ? view.asked.at(-1) : "";
    const question = view.question === null ? "" : `Is your number higher than ${view.question}?`;
    $("search-said").textContent = [latest, latest && view.doubt, view.state, question, question && view.doubt].filter(Boolean).join(" ");
    $("asked").replaceChildren(...view.asked.toReversed().map((text) => h("li", {}, text)));
    $("asked").start = view.count;
    $("search-best").textContent = view.best;
    $("ask").hidden = view.over || rules.side !== "search";
    $("reply").hidden = view.question === null;
    $("hint").disabled = view.over;
    $("hint-text").textContent = split.value = "";
    if (view.over) form.querySelector("button").focus();
    else if (!isNew && rules.side === "search") split.focus();
  }

  function listOpponents() {
    const searches = form.elements.side.value === "search";
    form.elements.opponent.replaceChildren(...options(searches ? choices.hiders : choices.searchers));
    form.elements.opponent.value = searches ? "sneaky" : "optimal";
  }

  const begin = () => session.start({ kind: "search", ...fieldsOf(form) });
  listOpponents();
  form.elements.side.onchange = listOpponents;
  onSubmit(form, begin);
  onSubmit($("ask"), () => session.move(split.valueAsNumber));
  $("higher").onclick = () => session.move(true);
  $("not-higher").onclick = () => session.move(false);
  $("hint").onclick = () => {
    if (typeof hint === "number") split.value = hint;
    $("hint-text").textContent = hintText;
  };
  run.elements.searcher.append(...options(choices.searchers));
  run.elements.hider.append(...options(choices.hiders));
  run.elements.hider.value = "elbow-room";
  onSubmit(run, async () => {
    const { n, lies } = fieldsOf(form);
    const result = await runMany(run, $("search-summary"), { kind: "search", n, lies });
    if (!result) return;
    $("search-summary").textContent = result.summary;
    $("search-chart").replaceChildren(histogram(result.counts, `A histogram of the lengths. ${result.summary}`));
  });
  begin();
}
