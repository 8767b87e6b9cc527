// A student's page: joining a class, and then playing whatever the lecturer has started.

import { $, DOUBLE_TAP, h, onSubmit, table } from "./dom.js";
import { Notice } from "./notice.js";
import { Polling, whenChanged } from "./polling.js";
import { SCENES } from "./scenes.js";
import { sentence } from "./server.js";

const TOKEN = "class:token";

const state = {
  token: storedToken(),
  isTokenNew: false, // whether it has just replaced one that was refused
  reply: null, // the server's latest, or null outside the class
  ended: null, // the last reply of an activity that has been stopped
  sending: null, // the name or the move that goes with each request until one is answered
  isTyped: false, // whether the latest move was typed, and so cannot be half of a double tap
  resting: null, // the timer before whose end no move is taken
};
const refusal = new Notice($("refusal"));
const polling = new Polling({ route: "student", box: $("connection"), body: () => ({ token: state.token, ...state.sending }), receive });
let scene = null;

function storedToken() {
  try {
    return localStorage.getItem(TOKEN);
  } catch {
    return null;
  }
}

function newToken() {
  const token = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    localStorage.setItem(TOKEN, token);
  } catch {
    // The student can still play, until the page is reloaded.
  }
  return token;
}

function send(fields) {
  state.sending = fields;
  refusal.clear();
  lock();
  polling.now();
}

const canMove = () => !state.sending && !state.resting;

function move(chosen, { typed = false } = {}) {
  if (!canMove()) return;
  state.isTyped = typed;
  send({ turn: state.reply.game.turn, move: chosen });
}

function lock() {
  for (const part of document.querySelectorAll("[data-moves]")) part.ariaDisabled = String(!canMove());
}

function rest() {
  clearTimeout(state.resting);
  state.resting = setTimeout(() => {
    state.resting = null;
    lock();
  }, DOUBLE_TAP);
}

function receive(reply) {
  const sent = state.sending;
  state.sending = null;
  if (!reply.error) enter(reply);
  else if (reply.status === 403 && sent?.name && !state.isTokenNew) rejoin(sent);
  else if (reply.status === 403) leave(sentence(reply));
  else if (!sent) return false;
  else {
    if (!state.reply) leave("");
    refusal.error(sentence(reply, $("join")));
  }
  lock();
}

/** A token that was removed stays removed, so its owner joins with another. */
function rejoin(fields) {
  Object.assign(state, { token: newToken(), isTokenNew: true });
  send(fields);
}

function enter(reply) {
  const ended = reply.activity ? null : state.reply?.activity ? state.reply : state.ended;
  Object.assign(state, { reply, ended, isTokenNew: false });
  draw();
}

function leave(why) {
  polling.stop();
  refusal.clear();
  Object.assign(state, { reply: null, ended: null });
  Object.assign($("outside"), { textContent: why, hidden: !why });
  draw();
}

function waitingText({ activity, game }, ended) {
  if (!activity) return `${ended ? "This activity has ended." : "You have joined."} Wait here for the lecturer to start an activity.`;
  if (activity.done) return "You have finished this activity. Look at the lecturer's screen for the results.";
  return game ? "" : "Waiting for the others to finish this round...";
}

function roundText({ kind, rounds }, { round, opponent, view }) {
  const against = kind === "game" ? ` You are ${view.role}, against ${opponent === "student" ? "another student" : "the computer"}.` : "";
  return `Round ${round} of ${rounds}.${against}`;
}

function standInText({ replaced, stand_in: standIn, opponent }) {
  const other = opponent === "student" ? "The computer stood in for your opponent." : "No student was free, so the computer stands in.";
  return [replaced && "The computer moved for you, so that the class could go on.", standIn && other].filter(Boolean).join(" ");
}

const drawScene = whenChanged((_, kind) => {
  scene = kind ? SCENES[kind](move) : null;
  $("game").replaceChildren(scene?.element ?? "");
});

const drawGame = whenChanged((game, rounds) => {
  refusal.clear();
  $("rules").textContent = game ? scene.rules(game.view) : "";
  $("help").hidden = !$("rules").textContent;
  $("game").hidden = !game;
  if (!game) return;
  scene.draw(game, game.round === rounds);
  if (!state.isTyped || game.status === "over") rest();
  state.isTyped = false;
});

function recordTable(rows) {
  if (rows[0].length > 2) return table(rows);
  return h("div", {}, rows.map(([name, value]) => h("p", {}, `${name}: `, h("b", {}, value))));
}

const drawPage = whenChanged((reply, ended) => {
  const { activity, record = [] } = ended ?? reply ?? {};
  const game = reply?.game;
  $("startup").replaceChildren();
  $("join").hidden = Boolean(reply);
  $("activity").hidden = !reply;
  $("name").textContent = reply?.name ?? "";
  $("title").textContent = activity?.title ?? "Welcome";
  $("waiting").textContent = reply ? waitingText(reply, ended) : "";
  $("round").textContent = game ? roundText(activity, game) : "";
  $("stand-in").textContent = game ? standInText(game) : "";
  $("stand-in").hidden = !$("stand-in").textContent;
  drawScene(activity?.id, activity?.kind);
  drawGame(game, activity?.rounds);
  $("own").hidden = !record.length;
  $("record").replaceChildren(record.length ? recordTable(scene.record(record)) : "");
});

const draw = () => drawPage(state.reply, state.ended);

onSubmit($("join"), () => {
  state.token = storedToken() ?? state.token ?? newToken();
  send({ name: $("join").elements.name.value });
});
if (state.token) polling.now();
else draw();
