// The Rank and Roster views. Each takes a table of records, and shows a report.

import { block } from "./blocks.js";
import { isSameTable, textOf } from "./clipboard.js";
import { $, button, contentOf, download, fieldsOf, fill, h, onSubmit } from "./dom.js";
import { Job } from "./job.js";
import { keep, recall } from "./stored.js";

const READING = ["decimal", "separator", "sheet", "roles", "hidden", "encoding"];
const FORMATS = { csv: "CSV", json: "JSON", md: "Handout in Markdown", tex: "Handout in LaTeX" };

export const startRank = () => start("rank", "ranking", "Deck,Opponent,Wins,Losses\nAggro,Control,62,38\nControl,Midrange,57,43\nMidrange,Aggro,55,45\n");

export const startRoster = () =>
  start("roster", "roster", "Site,Value,Detection\nFuel store,500,90%\nDock,380,60-80%\nGate,260,85%\nYard,240,65%\nCanteen,40,90%\n");

function report(name, { report: blocks, warnings, picture, files }) {
  const saving = (text, ...file) => button(text, () => download(...file));
  const buttons = Object.entries(FORMATS).map(([suffix, text]) => saving(text, `${name}.${suffix}`, files[suffix]));
  const [answer, ...rest] = blocks.map(block);
  return [
    ...warnings.map((text) => h("p", { class: "warning" }, text)),
    answer,
    h("div", { class: "controls", role: "group", "aria-label": "Download" }, h("span", {}, "Download:"), buttons, saving("Picture", `${name}.png`, picture, true)),
    h("img", { class: "picture", src: `data:image/png;base64,${picture}`, alt: `A chart of the figures in the ${name}'s table` }),
    ...rest,
  ];
}

function start(kind, name, example) {
  const [form, card] = [$(kind).querySelector("form"), $(`${kind}-result`)];
  const [chooser, fileLine] = [form.querySelector("[type=file]"), form.querySelector(".file")];
  const draft = recall(`${kind}:draft`) ?? {};
  let file = draft.file ?? null;
  let used = draft.used ?? []; // the settings of READING that were last used for `usedFor`, and not chosen again since
  let usedFor = textOf(file ?? draft.fields ?? {});
  const contents = () => textOf(file ?? fieldsOf(form));
  const job = new Job({ route: "run", box: $(`${kind}-notice`), key: `${kind}:result`, draw });

  function draw({ result, settings, refusal }) {
    card.hidden = !result;
    const source = result && h("p", { class: "hint" }, settings.name ? `From ${settings.name}.` : "From the table above.");
    card.lastElementChild.replaceChildren(...(result ? [source, ...report(name, result)] : []));
    if (/decimal|separator|sheet|"(Columns|Hidden rows|Encoding)"/i.test(refusal?.error ?? "")) form.querySelector("details").open = true;
  }

  function drawSource() {
    fileLine.hidden = !file;
    fileLine.firstChild.textContent = file ? `The table is in ${file.name}.` : "";
    form.elements.text.closest("label").hidden = Boolean(file);
  }

  /** A result never outlasts the form that it was made from, nor a way of reading the table that it was chosen for. */
  function changed(newFile = file) {
    file = newFile;
    if (used.length && !isSameTable(usedFor, contents())) for (const name of used.splice(0)) form.elements[name].value = "";
    drawSource();
    job.clear();
    save();
  }

  function save() {
    const fields = fieldsOf(form);
    if (!keep(`${kind}:draft`, { fields, file, used })) keep(`${kind}:draft`, { fields: { ...fields, text: "" }, used });
  }

  async function run() {
    const { text, ...fields } = fieldsOf(form);
    if (!file && !text.trim()) return job.notice.error("There is no table yet. Paste one, open a file, or show the example.");
    [used, usedFor] = [READING.filter((name) => fields[name]), contents()];
    save();
    const state = await job.run({ kind, ...fields, ...(file ?? { text }) }, { prefix: file ? `${file.name}: ` : "" });
    if (state?.result) card.scrollIntoView({ block: "start" });
  }

  chooser.onchange = async () => {
    const [chosen] = chooser.files;
    if (!chosen) return;
    const content = await contentOf(chosen);
    chooser.value = "";
    if (content === null) return job.notice.error(`${chosen.name} could not be opened.`);
    changed({ name: chosen.name, file: content });
    form.requestSubmit();
  };
  form.addEventListener("input", ({ target }) => {
    used = used.filter((name) => name !== target.name);
    changed();
  });
  fileLine.querySelector("button").onclick = () => changed(null);
  form.querySelector(".example").onclick = () => {
    const { text } = form.elements;
    if (text.value.trim() && text.value !== example && !confirm("Replace your table with the example?")) return;
    text.value = example;
    changed(null);
    form.requestSubmit();
  };
  onSubmit(form, run);
  fill(form, draft.fields ?? {});
  form.querySelector("details").open = READING.some((name) => form.elements[name].value);
  drawSource();
  job.resume();
}
