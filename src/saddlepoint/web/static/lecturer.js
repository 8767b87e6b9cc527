// The lecturer's screen: who has joined, the controls of the activity, and its results.

import { block } from "./blocks.js";
import { histogram, lineChart } from "./charts.js";
import { $, download, h } from "./dom.js";
import { Notice } from "./notice.js";
import { Polling, whenChanged } from "./polling.js";
import { counted } from "./runs.js";
import { request, sentence } from "./server.js";
import { startSetup } from "./setup.js";
import { keep, recall } from "./stored.js";

const DOUBLE_CLICK = 700; // milliseconds
const PATIENCE = 30_000;
const LOOPBACK = /^http:\/\/(127\.|localhost[:/]|\[::1\])/;

const state = {
  secret: recall("class:secret"),
  isLocked: false,
  screen: null, // the server's latest
  chosen: null, // the activity whose results are shown, or null for the latest
  address: recall("class:address"),
  isSettingUp: false,
  isActing: false,
};
const [notice, removal] = [new Notice($("notice")), new Notice($("removal"))];
const polling = new Polling({
  route: "lecturer", box: $("connection"), body: () => ({ secret: state.secret, activity: state.chosen }), receive,
});
const nameItems = new Map();
let choices = null; // a promise of those that the form offers

function update(changes) {
  Object.assign(state, changes);
  draw();
}

/** The secret leaves the address bar before a projector can show it to the class. */
function open() {
  if (location.hash.length > 1) keep("class:secret", (state.secret = location.hash.slice(1)));
  history.replaceState(null, "", location.pathname);
  update({ isLocked: !state.secret });
  if (state.secret) polling.now();
}

function receive(reply) {
  if (reply.status === 403) {
    polling.stop();
    return update({ isLocked: true, screen: null, chosen: null });
  }
  if (reply.error) return false;
  choices ??= request("choices", null, null, PATIENCE).then((got) => (got.error ? (choices = null) : startSetup(got, start)));
  update({ screen: reply });
}

async function start(settings, signal) {
  const reply = await request("lecturer", { secret: state.secret, action: "start", settings }, signal);
  if (reply && !reply.error) update({ screen: reply, chosen: null, isSettingUp: false });
  polling.now();
  return reply;
}

/** The screen is drawn from a new poll, which replaces any that set out before the change. */
async function act(action, fields = {}) {
  if (state.isActing) return;
  const rested = new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK));
  update({ isActing: true });
  notice.clear();
  const reply = await request("lecturer", { secret: state.secret, action, ...fields }, null, PATIENCE);
  if (reply.error) notice.error(sentence(reply), { Close: () => notice.clear() });
  else if (action === "download") download(`activity-${fields.activity}.${fields.format}`, reply.file);
  await Promise.all([polling.now(), rested]);
  update({ isActing: false });
}

function confirmRemoval({ id, name }) {
  const remove = () => {
    if (state.isActing) return;
    removal.clear();
    act("remove", { participant: id });
  };
  removal.show("warning", `Remove ${name} for good? Their games will leave the results of every activity, and stay only in the CSV.`, {
    Remove: remove, Keep: () => removal.clear(),
  });
  $("removal").querySelector("button:last-child").focus();
}

const drawAddress = whenChanged((addresses, wanted) => {
  const { address, qr } = addresses.find((one) => one.address === wanted) ?? addresses[0];
  $("address").replaceChildren(...address.split(/(\/\/)/).flatMap((part) => [part, h("wbr")]));
  $("qr").src = qr;
  $("loopback").hidden = !LOOPBACK.test(address);
  $("networks").hidden = addresses.length < 2;
  $("network").replaceChildren(...addresses.map((one) => h("option", {}, one.address)));
  $("network").value = address;
});

/** A name keeps its button, so that the focus and a click survive the arrival of others. */
const drawNames = whenChanged((participants) => {
  const away = participants.filter(({ present }) => !present).length;
  $("count").textContent = participants.length ? `${participants.length} joined${away ? `, ${away} away` : ""}` : "Nobody has joined yet";
  for (const [id, item] of nameItems) if (!participants.some((one) => one.id === id)) item.remove();
  for (const { id, name, present } of participants) {
    if (!nameItems.get(id)?.isConnected) {
      const button = h("button", { type: "button", title: "Remove from the class", click: () => confirmRemoval({ id, name }) });
      nameItems.set(id, $("names").appendChild(h("li", {}, button)));
    }
    const button = nameItems.get(id).firstChild;
    button.textContent = present ? name : `${name} (away)`;
    button.classList.toggle("away", !present);
  }
});

const drawActivities = whenChanged((activities, id) => {
  $("earlier").hidden = activities.length < 2;
  $("activities").replaceChildren(...activities.map((one) =>
    h("option", { value: one.id }, `${one.id}. ${one.title}${one.running ? " (running)" : ""}`)));
  $("activities").value = id;
});

/** A line with one point, as in the first round, is drawn as a dot. */
const visible = (line) =>
  (line.points.length === 1 ? { ...line, points: [...line.points, ...line.points], class: `c${line.style} lone` } : line);

function chartOf(chart) {
  const yText = chart.percent ? (share) => `${Math.round(100 * share)}%` : undefined;
  const drawn = chart.kind === "histogram"
    ? histogram(chart.counts, chart.description)
    : lineChart({ ...chart, lines: chart.lines.map(visible), wholeX: true, yText });
  return h("figure", {}, h("figcaption", {}, h("h3", {}, chart.title)), drawn);
}

const drawBlocks = whenChanged((blocks) => $("blocks").replaceChildren(...blocks.map(block)));
const drawCharts = whenChanged((charts) => $("charts").replaceChildren(...charts.map(chartOf)));

function progressText({ running, rounds, finished }, progress) {
  const games = `${counted(finished, "game")} finished.`;
  if (!running) return `Stopped, with ${games}`;
  if (!progress) return `${counted(rounds, "round")} each, with ${games}`;
  const [round, playing] = progress;
  if (playing) return `Round ${round} of ${rounds}, with ${counted(playing, "game")} still being played.`;
  return round < rounds ? `Waiting for students to play round ${round + 1}.` : `The last round is over, with ${games}`;
}

const drawControls = whenChanged((shown, progress, isActing) => {
  $("title").textContent = shown.title;
  $("progress").textContent = progressText(shown, progress);
  $("hurry").hidden = !(shown.running && progress?.[1]);
  $("stop").hidden = $("hide").hidden = !shown.running;
  $("hide").textContent = shown.hidden ? "Show the results" : "Hide the results";
  for (const id of ["hurry", "hide", "stop", "csv", "html"]) $(id).ariaDisabled = String(isActing);
});

function draw() {
  const { screen, isLocked } = state;
  $("startup").hidden = isLocked || Boolean(screen);
  $("locked").hidden = !isLocked;
  $("screen").hidden = !screen;
  if (!screen) return;
  drawAddress(screen.addresses, state.address);
  drawNames(screen.participants);
  $("closing").textContent = screen.closed ? "Open the door" : "Close the door";
  $("closing").ariaDisabled = String(state.isActing);
  $("closed").hidden = !screen.closed;
  $("shown").hidden = state.isSettingUp || !screen.shown;
  $("setup").hidden = !$("shown").hidden;
  $("back").hidden = !screen.shown;
  $("replacing").hidden = !screen.activities.some(({ running }) => running);
  if (!screen.shown) return;
  const { results, ...shown } = screen.shown;
  drawActivities(screen.activities, state.chosen ?? shown.id);
  drawControls(shown, screen.progress, state.isActing);
  $("veil").hidden = Boolean(results);
  drawBlocks(results?.blocks ?? []);
  drawCharts(results?.charts ?? []);
}

$("network").onchange = ({ target }) => {
  keep("class:address", target.value);
  update({ address: target.value });
};
$("activities").onchange = ({ target }) => {
  update({ chosen: target.selectedIndex === target.length - 1 ? null : Number(target.value) });
  polling.now();
};
$("new").onclick = () => {
  update({ isSettingUp: true });
  $("setup").elements.kind.focus();
};
$("back").onclick = () => {
  update({ isSettingUp: false });
  $("new").focus();
};
$("closing").onclick = () => act("door", { closed: !state.screen.closed });
$("stop").onclick = () => act("stop");
$("hurry").onclick = () => act("hurry", { round: state.screen.progress[0] });
$("hide").onclick = () => act("hide", { activity: state.screen.shown.id, hidden: !state.screen.shown.hidden });
for (const format of ["csv", "html"]) $(format).onclick = () => act("download", { activity: state.screen.shown.id, format });
addEventListener("hashchange", open);
open();
