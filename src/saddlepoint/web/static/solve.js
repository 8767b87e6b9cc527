// The Solve view. All that it shows is drawn from the draft, and from the job that solves that draft.

import { showAnswer } from "./answer.js";
import { builtInPicker } from "./builtins.js";
import { faultyTable } from "./clipboard.js";
import { $, contentOf, fieldsOf, fill, onSubmit } from "./dom.js";
import { Downloads } from "./downloads.js";
import { NO_SETTINGS, awaitsTable, draftOf, gameOf, namesReadingSetting, restore, save, settingsFor, successor } from "./draft.js";
import { Grid, fitsGrid } from "./grid.js";
import { Job } from "./job.js";

const PAUSE = 150; // milliseconds between a keystroke and its request
const MOST_UNDONE = 100;
const NEW_TABLE = { rows: ["1", "2"], columns: ["1", "2"], cells: [["0", "0"], ["0", "0"]] };

let draft = draftOf({ name: "biased-match" });
let earlier = [];
let grid, picker, job, downloads, timer, typedIn;

export const currentGame = () => gameOf(draft);

/** Go on to another draft. All that is typed in one input is a single step for Undo. */
function change(next, input = null) {
  if (!input || input !== typedIn) earlier = [...earlier.slice(-MOST_UNDONE), draft];
  $("unreadable").hidden = true;
  return enter(next, input);
}

async function enter(next, input = null) {
  [draft, typedIn] = [next, input];
  clearTimeout(timer);
  timer = null;
  $("unsaved").hidden = save(draft);
  const run = async () => {
    timer = null;
    const prefix = "file" in draft.source ? `${draft.origin}: ` : "";
    const state = await job.run({ game: currentGame() }, { isTyping: Boolean(input), prefix });
    if (state?.refusal?.cells && draft.labelled) offerLabels();
    return state;
  };
  if (!input) return run();
  timer = setTimeout(run, PAUSE);
  job.clear();
}

function offerLabels() {
  const text = "The first cell is empty. Fill it in, unless the first row and column that you pasted are the names of the moves.";
  job.notice.error(text, { "Read the first row and column as labels": () => change(draft.labelled).then(() => grid.select(1, 1)) });
}

/** Take from an answer the table that its source turned out to hold. */
function adopt({ grid: table, players, minimise, is_table: isTable }) {
  if (draft.source.cells) return;
  const areUsual = players.join() === "Row,Column";
  const settings = { ...draft.settings, minimise: isTable && minimise };
  draft = { ...draft, settings, table: table ? { ...(areUsual ? {} : { players }), ...table } : null };
  $("unsaved").hidden = save(draft);
}

function draw({ phase, settings: request, result, refusal }) {
  if (result) adopt(result);
  solvedPlayers = result?.players ?? [];
  drawGame(result, refusal);
  const isWaiting = phase === "running" || Boolean(timer);
  showAnswer(result, isWaiting);
  downloads.offer(result && { game: request.game, solution: result.solution, title: titleOf(draft) });
}

const titleOf = ({ source, origin }) => source.name?.split(":")[0] ?? ("file" in source ? origin.replace(/\.\w+$/, "") : "game");

function drawGame(result, refusal) {
  const { source, settings, origin, table } = draft;
  const form = $("solve-settings");
  if (!$("built-in").contains(typedIn)) picker.name = source.name ?? "";
  fill(form, settings);
  for (const input of form.elements) input.disabled = !settingsFor(source).includes(input.name);
  $("costs").hidden = result?.is_table === false;
  $("undo").disabled = !earlier.length;
  $("editor").hidden = !table;
  if (table) {
    grid.show(table);
    grid.mark(result ?? refusal ?? {});
    $("grid-hint").textContent = hintFor(table, settings);
  }
  const notes = (result?.notes ?? []).filter((note) => origin || / mark |hundredths|told apart/.test(note));
  const tooLarge = result?.is_table && !table && "Only two-player tables of up to 30 moves a side can be edited here.";
  const reset = draft.wasReset && "The settings of the last table were cleared for this one.";
  $("source").textContent = [origin && `From ${origin}.`, reset, ...notes, tooLarge].filter(Boolean).join(" ");
  if (namesReadingSetting(refusal?.error ?? "")) $("reading").open = true;
}

function hintFor({ players: [first, second] = ["the row player", "the column player"] }, { minimise, decimal }) {
  const [unit, pair] = [minimise ? "cost" : "payoff", decimal === "comma" ? "(3; 1)" : "(3, 1)"];
  return `A number is the ${unit} to ${first}. A pair like ${pair} has the ${unit} to ${second} as well. ` +
    "Type, or paste from a spreadsheet. A table pasted on a name replaces this one.";
}

const read = (source, origin) => change(successor(draft, source, origin));

function pasteBlock(table, { replaces, labelled }) {
  const next = replaces ? successor(draft, table) : draftOf(table, draft.settings);
  change({ ...next, labelled: labelled && successor(draft, labelled) });
}

async function paste(text) {
  $("text").value = text;
  const state = await read({ text }, "the pasted table");
  const table = state?.refusal?.status === 400 && faultyTable(text);
  if (table && fitsGrid(table.rows.length, table.columns.length)) await enter(draftOf(table, draft.settings)); // to mark the bad cells
  if (state && draft.table && document.activeElement === document.body) grid.select(1, 1);
}

async function upload({ target }) {
  const [chosen] = target.files;
  if (!chosen) return;
  const before = draft.source;
  clearTimeout(timer);
  job.clear();
  const file = await contentOf(chosen);
  target.value = "";
  if (draft.source !== before) return;
  if (file === null) job.notice.error(`${chosen.name} could not be opened.`, { "Solve the game shown": () => enter(draft) });
  else read({ file }, chosen.name);
}

function pick(name) {
  const isSameGame = name.split(":")[0] === draft.source.name?.split(":")[0];
  if (!name) change(draftOf(draft.table ?? NEW_TABLE, draft.settings));
  else if (isSameGame) change(draftOf({ name }, draft.settings), document.activeElement);
  else change(draftOf({ name }));
}

/** The same source is read again. A file's table is unknown until then, but costs leave the entries as they are. */
function changeSettings({ target }) {
  const settings = { ...draft.settings, ...fieldsOf($("solve-settings")) };
  const table = target.name === "minimise" || draft.source.cells ? draft.table : null;
  const chosen = { [target.name]: settings[target.name] };
  const ahead = awaitsTable(draft) ? { ...draft.ahead, ...chosen } : {};
  const labelled = draft.labelled && { ...draft.labelled, settings: { ...draft.labelled.settings, ...chosen } };
  change({ ...draft, settings, table, ahead, labelled, wasReset: false }, target.type === "text" ? target : null);
}

let solvedPlayers = [];
/** The players of the game under Solve, once it has been solved. */
export const currentPlayers = () => solvedPlayers;

export function startSolve(choices) {
  grid = new Grid({ onEdit: (table, input) => change(draftOf(table, draft.settings), input), onPaste: paste, onBlock: pasteBlock });
  picker = builtInPicker($("built-in"), choices.games, { blank: "Your own game", onChange: pick });
  job = new Job({ route: "solve", box: $("solve-notice"), draw, waiting: "Solving the game..." });
  downloads = new Downloads($("downloads"), $("download-notice"));
  $("upload").onchange = upload;
  $("read").onclick = () => read({ text: $("text").value }, "the text");
  $("new-table").onclick = () => change(draftOf(NEW_TABLE, NO_SETTINGS));
  $("undo").onclick = () => enter(earlier.pop());
  $("solve-settings").addEventListener("input", changeSettings);
  onSubmit($("solve-settings"), () => enter(draft));
  try {
    draft = restore() ?? draft;
  } catch {
    $("unreadable").hidden = false;
  }
  picker.name = draft.source.name ?? "";
  if (picker.name) draft = { ...draft, source: { name: picker.name } }; // with the parameters that the page shows
  $("text").value = draft.source.text ?? "";
  enter(draft);
}
