// The record of accepted help in one text. prefer_web/writing/accepted.py describes an entry.
// Each edit makes a step, so that undo and redo bring a text back with the record that it had.
import { changeBetween, fromCodePoints, toCodePoints } from "./spans.js";

const MOST_ENTRIES = 2000;
// Beyond these, an undo is followed like any other edit.
const MOST_STEPS = 10000;
const CONTEXT = 30;
// So many words in a row are known without their neighbours.
const DISTINCTIVE = 4;

export class AcceptedHelp {
  #text;
  #entries;
  #steps;
  #at = 0;
  #json = null;

  // `json` is the record as the server stores it.
  constructor(text, json) {
    const entries = JSON.parse(json);
    this.#text = text;
    this.#entries = withSpans(entries, fromCodePoints(text, placed(entries)));
    this.#steps = [{ mark: fingerprint(text), entries: this.#entries }];
  }

  get json() {
    return (this.#json ??= JSON.stringify(withSpans(this.#entries, toCodePoints(this.#text, placed(this.#entries)))));
  }

  // The text has become `text`. `direction` is -1 for an undo and 1 for a redo.
  follow(text, { cursor = 0, direction = 0 } = {}) {
    if (text === this.#text) return;
    const mark = fingerprint(text);
    let at = this.#at + direction;
    // The browser takes back many keystrokes at once.
    while (direction && this.#steps[at] && this.#steps[at].mark !== mark) at += direction;
    if (direction && this.#steps[at]) this.#at = at;
    else this.#addStep({ mark, entries: afterEdit(this.#entries, this.#text, text, cursor) });
    this.#text = text;
    this.#entries = this.#steps[this.#at].entries;
    this.#json = null;
  }

  // The last edit was help: {kind, source, rank, mistakes, original, replacement}, put in at `start`.
  add(help, start) {
    const entry = { ...help, start, end: start + help.replacement.length, before: "", after: "" };
    this.#entries = this.#steps[this.#at].entries = [...this.#entries, entry].slice(-MOST_ENTRIES);
    this.#json = null;
  }

  #addStep(step) {
    this.#steps.splice(this.#at + 1, Infinity, step);
    if (this.#steps.length > MOST_STEPS) this.#steps.shift();
    this.#at = this.#steps.length - 1;
  }
}

const placed = (entries) => entries.filter(({ start }) => start !== null);

function withSpans(entries, spans) {
  return entries.map((entry) => (entry.start === null ? entry : { ...entry, ...spans.shift() }));
}

// FNV-1a. Keeping every text itself would take too much memory.
function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return `${text.length} ${hash}`;
}

function afterEdit(entries, before, after, cursor) {
  if (!entries.length) return entries;
  const change = changeBetween(before, after, cursor);
  const taken = new Set();
  return entries.flatMap((entry) => {
    const intact = entry.start !== null && before.slice(entry.start, entry.end) === entry.replacement;
    const span = entry.start === null ? null : spanAfter(entry, intact, change);
    const words = span && after.slice(span.start, span.end);
    // The writer's own words are back, however they came.
    if (words === entry.original) return [];
    if (words === entry.replacement) return intact && span.start === entry.start ? entry : { ...entry, ...span, before: "", after: "" };
    const changed = { ...entry, start: null, end: null, ...span, ...(intact && neighbours(before, entry)) };
    const start = pastedAt(changed, after, change, taken);
    if (start === undefined) return changed;
    taken.add(start);
    return { ...entry, start, end: start + entry.replacement.length, before: "", after: "" };
  });
}

// Null if the span went with more around it.
function spanAfter({ start, end, original, replacement }, intact, change) {
  const shift = change.length - (change.end - change.start);
  const within = change.start >= start && change.end <= end;
  // Typing at the edge belongs to the words only while they are being typed anew.
  const retyping = !intact && end - start < Math.max(original.length, replacement.length);
  if (within && (retyping || (change.start < end && change.end > start))) return { start, end: end + shift };
  if (change.start >= end) return { start, end };
  if (change.end <= start) return { start: start + shift, end: end + shift };
  if (change.end < end) return { start: change.start + change.length, end: end + shift };
  return change.start > start ? { start, end: change.start } : null;
}

function neighbours(text, { start, end }) {
  return { before: text.slice(Math.max(0, start - CONTEXT), start), after: text.slice(end, end + CONTEXT) };
}

// Where the change has brought an entry's words back. They may be the writer's own, so a few words
// count only beside an old neighbour.
function pastedAt({ replacement, before, after }, text, change, taken) {
  const last = change.start + change.length;
  if (change.length < 2 || !replacement) return undefined;
  const wordBefore = before.match(/\S+\s*$/)?.[0];
  const wordAfter = after.match(/^\P{L}*\p{L}+/u)?.[0];
  const distinctive = replacement.split(/\s+/).length >= DISTINCTIVE;
  let best;
  let bestFit = -1;
  let start = text.indexOf(replacement, Math.max(0, change.start - replacement.length + 1));
  for (; start >= 0 && start < last; start = text.indexOf(replacement, start + 1)) {
    const end = start + replacement.length;
    const near = neighbours(text, { start, end });
    const anchored = (wordBefore && near.before.endsWith(wordBefore)) || (wordAfter && near.after.startsWith(wordAfter));
    const fit = sharedStart([...before].reverse(), [...near.before].reverse()) + sharedStart(after, near.after);
    if ((distinctive || anchored) && !taken.has(start) && fit > bestFit) [best, bestFit] = [start, fit];
  }
  return best;
}

function sharedStart(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}
