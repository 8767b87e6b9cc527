// Talking to the server.

const OFFLINE = { error: "The server does not answer. Check that it is running, and that you are connected.", offline: true };

/**
 * The server's reply, which has `error` and `status` if it is a refusal, and `offline` if there was none within `patience`
 * milliseconds. It is null if the request was cancelled. Without a body, the request is a GET.
 */
export async function request(route, body, signal, patience) {
  const sent = body ? { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) } : {};
  const fetching = new AbortController(); // older phones have no AbortSignal.any
  const stop = () => fetching.abort();
  const timer = patience && setTimeout(stop, patience);
  signal?.addEventListener("abort", stop);
  try {
    const response = await fetch(`/api/${route}`, { ...sent, signal: fetching.signal });
    if (response.status === 500) return { error: "The server met a bug. Please report it.", status: 500 };
    const reply = await response.json();
    return signal?.aborted ? null : reply.error ? { ...reply, status: response.status } : reply;
  } catch {
    return signal?.aborted ? null : OFFLINE;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

/** A refusal as a sentence, in which a field of the request goes by its label in this part of the page. */
export function sentence({ error, place }, within) {
  const input = place && within?.querySelector(`[name="${CSS.escape(place)}"]`);
  const label = input?.labels?.[0]?.firstChild?.textContent.trim();
  const text = label ? `"${label}"${error.slice(place.length).replace(/^: (?=must|needs)/, " ")}` : error;
  return text[0].toUpperCase() + text.slice(1);
}
