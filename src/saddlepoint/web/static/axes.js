// Round numbers along an axis, which differ from each other and have room, whatever the range.

const pen = document.createElement("canvas").getContext("2d");

export function textWidth(text, em) {
  pen.font = `${em}px ${getComputedStyle(document.documentElement).fontFamily}`;
  return pen.measureText(text).width;
}

/** A range that floating point can divide into steps. */
export function divisible([low, high]) {
  const least = Math.max(Math.abs(high) * 1e-13, 1e-300);
  return high - low >= least ? [low, high] : [low - least, high + least];
}

/** From values to pixels. Working with halves keeps the largest numbers from overflowing. */
export const scale = ([low, high], from, to) => (value) => from + ((value / 2 - low / 2) / (high / 2 - low / 2)) * (to - from);

/** At most `steps` + 1 values. Each is read from its decimal digits, so it prints without noise. */
function roundValues([low, high], steps, isWhole) {
  const rough = Math.max(high / steps - low / steps, isWhole ? 1 : 0);
  const power = Math.floor(Math.log10(rough));
  const digit = [1, 2, 5].find((size) => Number(`${size}e${power}`) >= rough * (1 - 1e-9)) ?? 10;
  const first = Math.floor(low / Number(`${digit}e${power}`));
  const values = Array.from({ length: steps + 2 }, (_, i) => Number(`${(first + i) * digit}e${power}`));
  return values.filter((value) => low <= value && value <= high);
}

/** Every digit of each value, with exponents if that is much shorter. */
function inFull(values) {
  const longest = (texts) => Math.max(...texts.map((text) => text.length));
  const [plain, brief] = [values.map(String), values.map((value) => (value ? value.toExponential().replace("+", "") : "0"))];
  return plain.some((text) => text.includes("e")) || longest(plain) > Math.max(longest(brief) + 2, 7) ? brief : plain;
}

/** Each tick has a `value` and a `text`. The function `write` is used unless it would make two texts alike. */
export function ticks(range, { steps = 6, isWhole = false, write } = {}) {
  const values = roundValues(range, steps, isWhole);
  const given = write ? values.map((value) => write(value)) : [];
  const texts = new Set(given).size === values.length ? given : inFull(values);
  return values.map((value, i) => ({ value, text: texts[i] }));
}

/** As many ticks as fit side by side, each with the `x` at which its text lies wholly within the width. */
export function ticksAcross(range, across, { width, em }, options) {
  const placed = ticks(range, { steps: width > 30 * em ? 10 : 6, ...options }).map((tick) => {
    const half = textWidth(tick.text, em) / 2 + 1;
    return { ...tick, half, x: Math.min(Math.max(across(tick.value), half), width - half) };
  });
  const hasRoom = (row) => row.every((tick, i) => !i || tick.x - row[i - 1].x >= tick.half + row[i - 1].half + em / 2);
  const thinned = placed.map((_, skipped) => placed.filter((_, i) => i % (skipped + 1) === 0));
  return thinned.find(hasRoom) ?? [];
}
