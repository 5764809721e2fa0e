// Spans are {start, end}. The browser counts UTF-16 units and the server counts code points;
// this is the one place that converts between them.

export function toCodePoints(text, { start, end }) {
  const count = (offset) => Array.from(text.slice(0, offset)).length;
  return { start: count(start), end: count(end) };
}

export function fromCodePoints(text, spans) {
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return spans.map(({ start, end }) => ({ start: offsets[start], end: offsets[end] }));
}

// Where spans of `before` lie in `after`: null for each one that the change touches.
export function moved(spans, before, after) {
  if (before === after) return spans;
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const shift = after.length - before.length;
  return spans.map((span) => {
    if (span.end < head) return span;
    if (span.start <= before.length - tail) return null;
    return { ...span, start: span.start + shift, end: span.end + shift };
  });
}
