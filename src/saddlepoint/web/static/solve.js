// The Solve view: where the game comes from, and its answer.

import { showAnswer } from "./answer.js";
import { inAddress, putInAddress } from "./address.js";
import { $, h } from "./dom.js";
import { request as post } from "./server.js";
import { Grid } from "./grid.js";

const LONGEST_ADDRESS = 1500;
const READING = ["decimal", "separator", "labels", "sheet"];

let game = { name: "biased-match" };
let grid, remember, pending, timer, unread;

const withSettings = (given) => ({ ...given, ...(given.cells && { decimal: $("decimal").value }), minimise: $("minimise").checked });
export const currentGame = () => withSettings(game);

/** Solve a game. If it comes from elsewhere, it replaces the grid only once it has been read. */
async function solve(candidate, origin) {
  clearTimeout(timer);
  pending?.abort();
  pending = new AbortController();
  $("solve").classList.add("stale");
  if (origin) $("source").textContent = `Reading ${origin}...`;
  const answer = await post("solve", { game: withSettings(candidate) }, pending.signal);
  if (!answer) return;
  $("solve-error").textContent = answer.error ? `${origin ? `${origin}: ` : ""}${answer.error}` : "";
  $("source").textContent = "";
  $("download").disabled = Boolean(answer.error);
  if (answer.error) {
    if (candidate.cells) grid.mark(answer);
    else if (!candidate.name) $("reading").open = true;
    if (candidate.text && grid.fillFromSpreadsheet(candidate.text)) edited(); // there the bad cells can be marked
    return;
  }
  if (candidate.cells) $("source").textContent = answer.notes.filter((note) => note.includes(" mark ")).join(" ");
  else adopt(candidate, answer, origin);
  if (answer.grid) grid.mark(answer);
  unread = null;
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
  const fits = text.length <= LONGEST_ADDRESS;
  remember(fits ? text : "");
  $("unsaved").hidden = fits;
  try {
    sessionStorage.setItem("game", fits ? "" : text); // so that a reload loses nothing
  } catch {
    sessionStorage.clear();
  }
}

function edited() {
  $("unreadable").hidden = true;
  game = grid.data;
  $("built-in").value = "";
  pending?.abort();
  bookmark(game);
  clearTimeout(timer);
  timer = setTimeout(() => solve(game), 120);
}

function pasted(text) {
  $("text").value = text;
  read({ text }, "the pasted table");
}

function read(data, origin) {
  unread = data.file === undefined ? null : { data, origin };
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
    $("unreadable").hidden = !text;
    return game;
  }
}

export function startSolve(choices) {
  const bookmarked = inAddress("game");
  remember = (text) => putInAddress("game", text);
  grid = new Grid(edited, pasted);
  const solvable = choices.games.filter((entry) => entry.has_value);
  $("built-in").append(...solvable.map(({ name, summary }) => h("option", { title: summary }, name)));
  $("built-in").onchange = ({ target }) => target.value && solve({ name: target.value }, target.value);
  $("upload").onchange = ({ target }) => {
    if (target.files.length) upload(target.files[0]);
    target.value = "";
  };
  $("text").oninput = () => (unread = null);
  $("read").onclick = () => (unread ? read(unread.data, unread.origin) : read({ text: $("text").value }, "the text"));
  $("minimise").onchange = $("decimal").onchange = () => game.cells && edited();
  game = fromAddress(bookmarked || sessionStorage.getItem("game"));
  grid.set(game.cells ? game : { rows: ["1"], columns: ["1"], cells: [["0"]] });
  if (!game.cells) grid.data = null; // nothing to undo yet
  $("built-in").value = game.name ?? "";
  solve(game).then(() => grid.data ?? grid.set({ rows: ["1"], columns: ["1"], cells: [["0"]] }));
}
