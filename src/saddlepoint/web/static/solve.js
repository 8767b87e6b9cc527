// The Solve view: where the game comes from, and its answer.

import { showAnswer } from "./answer.js";
import { $, h, post } from "./dom.js";
import { Grid } from "./grid.js";

const LONGEST_ADDRESS = 1500;
const READING = ["decimal", "separator", "labels", "sheet"];

let game = { name: "biased-match" };
let grid, remember, pending, timer, unread;

export const currentGame = () => ({ ...game, minimise: $("minimise").checked });

/** Solve a game. If it comes from elsewhere, it replaces the grid only once it has been read. */
async function solve(candidate, origin) {
  clearTimeout(timer);
  pending?.abort();
  pending = new AbortController();
  $("solve").classList.add("stale");
  if (origin) $("source").textContent = `Reading ${origin}...`;
  const answer = await post("solve", { game: { ...candidate, minimise: $("minimise").checked } }, pending.signal);
  if (!answer) return;
  $("solve-error").textContent = answer.error ? `${origin ? `${origin}: ` : ""}${answer.error}` : "";
  $("source").textContent = "";
  $("download").disabled = Boolean(answer.error);
  if (answer.error) {
    if (candidate.cells) grid.mark(answer);
    else if (!candidate.name) $("reading").open = true;
    return;
  }
  if (!candidate.cells) adopt(candidate, answer, origin);
  if (answer.grid) grid.mark(answer);
  $("solve").classList.remove("stale");
  showAnswer(answer);
}

function adopt(candidate, answer, origin) {
  if (answer.grid) grid.set({ ...answer.grid, players: answer.solution.players.map((player) => player.name) });
  game = answer.grid ? grid.data : candidate;
  $("editor").hidden = !answer.grid;
  $("source").textContent = [origin && !candidate.name && `From ${origin}.`, ...answer.notes, !answer.grid && "Only tables of up to 30 moves a side can be edited here."].filter(Boolean).join(" ");
  bookmark(candidate.name ? candidate : game);
}

function bookmark(shown) {
  const text = JSON.stringify({ ...shown, minimise: $("minimise").checked || undefined });
  remember(text.length <= LONGEST_ADDRESS ? text : "");
}

function edited() {
  game = grid.data;
  $("built-in").value = "";
  pending?.abort();
  bookmark(game);
  clearTimeout(timer);
  timer = setTimeout(() => solve(game), 120);
}

function read(data, origin) {
  unread = { data, origin };
  $("built-in").value = "";
  solve({ ...data, ...Object.fromEntries(READING.map((name) => [name, $(name).value])) }, origin);
}

function upload(file) {
  const reader = new FileReader();
  reader.onload = () => read({ file: reader.result.split(",")[1] ?? "" }, file.name);
  reader.readAsDataURL(file);
}

function fromAddress(text) {
  try {
    const { minimise, ...given } = JSON.parse(text);
    $("minimise").checked = minimise === true;
    const isGrid = given.cells?.length === given.rows?.length && given.cells?.every((row) => row.length === given.columns.length);
    return isGrid || !given.cells ? given : game;
  } catch {
    return game;
  }
}

export function startSolve(choices, bookmarked, rememberGame) {
  remember = rememberGame;
  grid = new Grid(edited, (text) => read({ text: ($("text").value = text) }, "the pasted table"));
  $("built-in").append(...choices.games.map(({ name, summary }) => h("option", { title: summary }, name)));
  $("built-in").onchange = ({ target }) => target.value && solve({ name: target.value }, target.value);
  $("upload").onchange = ({ target }) => {
    if (target.files.length) upload(target.files[0]);
    target.value = "";
  };
  $("text").oninput = () => (unread = null);
  $("read").onclick = () => (unread ? read(unread.data, unread.origin) : read({ text: $("text").value }, "the text"));
  $("minimise").onchange = edited;
  game = fromAddress(bookmarked);
  grid.set(game.cells ? game : { rows: ["1"], columns: ["1"], cells: [["0"]] });
  if (!game.cells) grid.data = null; // nothing to undo yet
  $("built-in").value = game.name ?? "";
  solve(game).then(() => grid.data ?? grid.set({ rows: ["1"], columns: ["1"], cells: [["0"]] }));
}
