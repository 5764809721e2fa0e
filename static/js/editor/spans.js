// Spans are {start, end}. The browser counts UTF-16 units and the server counts code points;
// this is the one place that converts between them.

export function toCodePoints(text, spans) {
  const pairs = [...text.matchAll(/[\u{10000}-\u{10FFFF}]/gu)].map(({ index }) => index);
  const count = (offset) => offset - pairs.filter((index) => index + 1 < offset).length;
  return spans.map(({ start, end }) => ({ start: count(start), end: count(end) }));
}

export function fromCodePoints(text, spans) {
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return spans.map(({ start, end }) => ({ start: offsets[start], end: offsets[end] }));
}

// The smallest change between two texts: `start` to `end` of the first made way for `length` units.
// Where letters repeat, only the cursor, which an edit leaves behind it, tells which of them are new.
export function changeBetween(before, after, cursor = 0) {
  const shorter = Math.min(before.length, after.length);
  let tail = 0;
  while (tail < Math.min(shorter, after.length - cursor) && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  let start = 0;
  while (start < shorter - tail && before[start] === after[start]) start++;
  return { start, end: before.length - tail, length: after.length - tail - start };
}

// Where spans of `before` lie in `after`: null for each one that the change touches.
export function moved(spans, before, after) {
  if (before === after) return spans;
  const change = changeBetween(before, after);
  const shift = after.length - before.length;
  return spans.map((span) => {
    if (span.end < change.start) return span;
    if (span.start <= change.end) return null;
    return { ...span, start: span.start + shift, end: span.end + shift };
  });
}
