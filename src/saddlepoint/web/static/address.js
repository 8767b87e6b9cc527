// The page's address, which names the view and holds a small game. Each view is a step in the history.

const OURS = { ours: true };
let parts = new URLSearchParams(location.hash.slice(1));

export const inAddress = (name) => parts.get(name);

export function putInAddress(name, value, isNewStep = false) {
  if (value) parts.set(name, value);
  else parts.delete(name);
  history[isNewStep ? "pushState" : "replaceState"](OURS, "", `#${parts}`);
}

/** Back and Forward change only the view. An address that was typed or pasted is loaded afresh. */
export function onStep(show) {
  addEventListener("popstate", ({ state }) => {
    if (state?.ours) show(new URLSearchParams(location.hash.slice(1)).get("view"));
    else location.reload();
  });
}
