// Building the page from text alone, and reading its forms and files.

export const DOUBLE_TAP = 500; // milliseconds within which a second tap is taken for a slip

export const $ = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== null) element.setAttribute(name, value);
  }
  element.append(...children.flat(2)); // a string becomes a text node, never markup
  return element;
}

export const h = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (text, click, style) => h("button", { type: "button", class: style, click }, text);

export const options = (names) => names.map((name) => h("option", {}, name));

/** A table whose first row and first column are labels. */
export function table([head, ...body]) {
  const top = h("tr", {}, head.map((text) => (text ? h("th", { scope: "col" }, text) : h("td"))));
  const rows = body.map(([name, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, name), cells.map((cell) => h("td", {}, cell))));
  return h("div", { class: "scroll" }, h("table", {}, top, rows));
}

export const short = (value) => String(Number(value.toPrecision(4)));

export function fieldsOf(form) {
  const named = [...form.elements].filter((input) => input.name);
  const valueOf = (input) => ({ number: input.valueAsNumber, checkbox: input.checked })[input.type] ?? input.value;
  return Object.fromEntries(named.map((input) => [input.name, valueOf(input)]));
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Put settings back into a form, as the inverse of `fieldsOf`. */
export function fill(form, settings) {
  for (const input of form.elements) {
    if (input.name in settings) input[input.type === "checkbox" ? "checked" : "value"] = settings[input.name] ?? "";
  }
}

/** Save text, or bytes in base64, as a file. */
export function download(name, content, isBase64 = false) {
  const bytes = isBase64 ? Uint8Array.from(atob(content), (character) => character.charCodeAt(0)) : content;
  const link = h("a", { download: name, href: URL.createObjectURL(new Blob([bytes])) });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** A chosen file's content in base64, or null if it cannot be read. */
export const contentOf = (file) => new Promise((resolve) => {
  const reader = new FileReader();
  reader.onloadend = () => resolve(reader.error ? null : (reader.result.split(",")[1] ?? ""));
  reader.readAsDataURL(file);
});
