// The four views, and the tabs between them.

import { $ } from "./dom.js";
import { startMonty } from "./monty.js";
import { startPlay } from "./play.js";
import { startSearch } from "./search.js";
import { currentGame, startSolve } from "./solve.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const address = () => new URLSearchParams(location.hash.slice(1));

function remember(name, value) {
  const parts = address();
  if (value) parts.set(name, value);
  else parts.delete(name);
  history.replaceState(null, "", `#${parts}`);
}

function show(view) {
  for (const tab of tabs) {
    const panel = $(tab.getAttribute("aria-controls"));
    panel.hidden = panel.id !== view;
    tab.ariaSelected = String(!panel.hidden);
    tab.tabIndex = panel.hidden ? -1 : 0;
  }
  remember("view", view === "solve" ? "" : view);
}

tabs.forEach((tab, i) => {
  tab.addEventListener("click", () => show(tab.getAttribute("aria-controls")));
  tab.addEventListener("keydown", (event) => {
    const next = tabs.at({ ArrowRight: (i + 1) % tabs.length, ArrowLeft: i - 1, Home: 0, End: -1 }[event.key] ?? i);
    if (next !== tab) {
      next.focus();
      next.click();
    }
  });
});
addEventListener("hashchange", () => location.reload());

const choices = await (await fetch("/api/choices")).json();
startSolve(choices, address().get("game"), (game) => remember("game", game));
startPlay(choices, currentGame);
startMonty(choices);
startSearch(choices);
show($(`tab-${address().get("view")}`) ? address().get("view") : "solve");
