// The game under Solve as a request, in the page's address, and through a reload.
//
// A draft has a `source`, which is a built-in's `name`, a table of the grid, a `text` or a `file`; the `origin` of a text or
// file, in words; the `settings` that it is read with; and the `table` that the grid shows for it, once that is known.

import { inAddress, putInAddress } from "./address.js";
import { fitsGrid } from "./grid.js";
import { keep, recall } from "./stored.js";

const LONGEST_ADDRESS = 1500;

export const NO_SETTINGS = { minimise: false, decimal: "", pairs: false, separator: "", labels: "", sheet: "" };

export const draftOf = (source, settings = NO_SETTINGS, origin = "") => ({ source, settings, origin, table: source.cells ? source : null });

/** The settings that bear on this kind of source. */
export function settingsFor(source) {
  const ofText = "text" in source || "file" in source ? ["separator", "labels"] : [];
  return ["minimise", "decimal", "pairs", ...ofText, ...("file" in source ? ["sheet"] : [])];
}

function described(source, settings) {
  const given = settingsFor(source).filter((name) => settings[name]);
  return { ...source, ...Object.fromEntries(given.map((name) => [name, settings[name]])) };
}

export const gameOf = ({ source, settings }) => ({ ...described(source, settings), ask: true });

/** Whether the address holds the game. Of a file it holds only the table, if there is one. */
export function save(draft) {
  const text = JSON.stringify(described(draft.source.name ? draft.source : (draft.table ?? draft.source), draft.settings));
  const address = text.length <= LONGEST_ADDRESS ? text : "";
  putInAddress("game", address);
  if (!keep("solve:draft", { address, draft }) && draft.table) keep("solve:draft", { address, draft: draftOf(draft.table, draft.settings) });
  return Boolean(address);
}

/** The draft to begin with. It is null if there is none, and throws if the address is damaged. */
export function restore() {
  const [address, kept] = [inAddress("game") ?? "", recall("solve:draft")];
  if (kept?.address === address) return kept.draft;
  if (!address) return null;
  const given = JSON.parse(address);
  const settings = Object.fromEntries(Object.entries(NO_SETTINGS).map(([name, none]) =>
    [name, typeof given[name] === typeof none ? given[name] : none]));
  const kind = ["name", "text", "file"].find((key) => typeof given[key] === "string");
  if (kind) return draftOf({ [kind]: given[kind] }, settings, kind === "name" ? "" : "the link");
  const { rows, columns, cells, players } = given;
  const isRectangle = cells.length === rows.length && cells.every((row) => row.length === columns.length);
  const areTexts = [rows, columns, ...cells].every((line) => line.every((text) => typeof text === "string"));
  if (!(isRectangle && areTexts && fitsGrid(rows.length, columns.length))) throw new TypeError("not a table");
  return draftOf({ players, rows, columns, cells }, settings);
}
