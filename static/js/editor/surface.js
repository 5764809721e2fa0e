// A real textarea over a layer that draws highlights and previews behind its text.
// Events: "edit" after the text changes, "select" once a selection is finished.
// Neither fires, and nothing is redrawn, while an input method is composing.
import { AcceptedHelp } from "./accepted.js";
import { moved } from "./spans.js";

// Milliseconds to wait for a selection that may still be growing.
const SETTLE = { keyboard: 400, touch: 200, other: 10 };
const HISTORY = { historyUndo: -1, historyRedo: 1 };

// Chrome keeps one undo history for all of a page's fields.
let lastEdited = null;
document.addEventListener("input", ({ target }) => (lastEdited = target));

export class Surface extends EventTarget {
  composing = false;
  #help;
  #lastAccepted = null;
  #marks = new Map();
  #preview = null;
  #drawnText;
  #drawnLines = [];
  #timer;
  #settle = SETTLE.other;
  #dragging = false;
  #undone = false;

  // `root` is an element of class "surface" with a textarea in it, whose data-accepted is its record of help.
  constructor(root) {
    super();
    this.root = root;
    this.textarea = root.querySelector("textarea");
    this.layer = Object.assign(document.createElement("div"), { className: "layer", ariaHidden: "true" });
    root.prepend(this.layer);
    this.#drawnText = this.text;
    this.#help = new AcceptedHelp(this.textarea.defaultValue, this.textarea.dataset.accepted ?? "[]");
    // What the server holds. Anything typed before this script loaded is not part of it.
    this.loaded = { text: this.textarea.defaultValue, accepted: this.#help.json };
    this.#help.follow(this.text, { cursor: this.selection.end });
    this.#watchTyping();
    this.#watchSelection();
    this.#draw();
  }

  get text() {
    return this.textarea.value;
  }

  // The record of accepted help, to be saved with the text.
  get accepted() {
    this.#help.follow(this.text);
    return this.#help.json;
  }

  get selection() {
    return { start: this.textarea.selectionStart, end: this.textarea.selectionEnd };
  }

  // Highlights follow their words through edits, and go when their words change.
  // A span's `kind` is a second class name.
  mark(className, spans) {
    this.#marks.set(className, spans);
    this.#draw();
  }

  // A style hint gives way to a likely mistake in the same words.
  marked(className) {
    const spans = this.#marks.get(className) ?? [];
    if (className !== "hint") return spans;
    const mistakes = this.marked("mistake");
    return spans.filter(({ start, end }) => !mistakes.some((each) => each.start < end && start < each.end));
  }

  // Shows the text as an edit {start, end, replacement} would leave it. Null ends the preview.
  preview(edit) {
    this.#preview = edit;
    this.#draw();
  }

  select({ start, end }) {
    this.#undone = false;
    this.textarea.focus({ preventScroll: true });
    this.textarea.setSelectionRange(start, end);
  }

  // Makes an edit {start, end, replacement} that was offered by `help`: {kind, source, rank, mistakes}.
  accept(edit, help) {
    this.acceptTogether([{ ...edit, help }]);
  }

  // Several edits {start, end, replacement, help}, in order, as one step of undo.
  acceptTogether(edits) {
    const [{ text }, { start }, { end }] = [this, edits[0], edits.at(-1)];
    let words = "";
    const places = edits.map((edit, index) => {
      words += text.slice(edits[index - 1]?.end ?? start, edit.start) + edit.replacement;
      return start + words.length - edit.replacement.length;
    });
    this.#replace({ start, end }, words);
    edits.forEach((edit, index) => {
      this.#help.add({ ...edit.help, original: text.slice(edit.start, edit.end), replacement: edit.replacement }, places[index]);
    });
    this.#lastAccepted = { text: this.text, span: { start, end: start + words.length }, original: text.slice(start, end) };
  }

  // Takes back the last accepted edit, if the text is still as that left it.
  takeBack() {
    const { text, span, original } = this.#lastAccepted ?? {};
    if (this.text !== text) return;
    this.textarea.focus({ preventScroll: true });
    // The browser's own undo can be redone, but it would reach another field that was typed in since.
    if (lastEdited === this.textarea) document.execCommand("undo");
    if (this.text === text) this.#replace(span, original);
  }

  // execCommand is still the only edit that joins the browser's own undo history.
  #replace(span, words) {
    this.select(span);
    document.execCommand("insertText", false, words);
  }

  #watchTyping() {
    const edited = () => {
      if (this.composing || this.text === this.#drawnText) return;
      for (const [name, spans] of this.#marks) {
        this.#marks.set(name, moved(spans, this.#drawnText, this.text).filter(Boolean));
      }
      this.#drawnText = this.text;
      this.preview(null);
      this.dispatchEvent(new Event("edit"));
    };
    this.textarea.addEventListener("compositionstart", () => (this.composing = true));
    this.textarea.addEventListener("compositionend", () => {
      this.composing = false;
      edited();
      this.#draw();
    });
    this.textarea.addEventListener("input", ({ inputType }) => {
      const direction = HISTORY[inputType];
      this.#help.follow(this.text, { cursor: this.selection.end, direction });
      if (direction) this.#dropSelection();
      edited();
    });
  }

  // After an undo the browser selects the words that came back, but nobody has asked about them.
  #dropSelection() {
    clearTimeout(this.#timer);
    this.#undone = true;
    setTimeout(() => {
      if (!this.#undone) return;
      this.#undone = false;
      this.textarea.selectionStart = this.textarea.selectionEnd;
    });
  }

  // A long press sends no pointerup, so selectionchange is what counts. The others only set the wait.
  #watchSelection() {
    const changed = (wait = this.#settle) => {
      clearTimeout(this.#timer);
      if (this.#dragging || this.#undone || document.activeElement !== this.textarea) return;
      this.#timer = setTimeout(() => this.dispatchEvent(new Event("select")), wait);
    };
    document.addEventListener("selectionchange", () => changed());
    this.textarea.addEventListener("pointerdown", ({ pointerType, button }) => {
      this.#dragging = pointerType === "mouse" && button === 0;
      this.#settle = pointerType === "mouse" ? SETTLE.other : SETTLE.touch;
    });
    for (const type of ["pointerup", "pointercancel"]) {
      document.addEventListener(type, () => {
        if (!this.#dragging) return;
        this.#dragging = false;
        changed();
      });
    }
    this.textarea.addEventListener("keydown", (event) => {
      this.#settle = event.shiftKey ? SETTLE.keyboard : SETTLE.other;
    });
    this.textarea.addEventListener("keyup", (event) => {
      if (event.key === "Shift") changed((this.#settle = SETTLE.other));
    });
  }

  #draw() {
    if (this.composing) return;
    let text = this.#drawnText;
    let marks = [...this.#marks.keys()].flatMap((name) => this.marked(name).map((span) => ({ ...span, name: `${name} ${span.kind ?? ""}` })));
    if (this.#preview) {
      const { start, end, replacement } = this.#preview;
      text = text.slice(0, start) + replacement + text.slice(end);
      marks = [{ start, end: start + replacement.length, name: "preview" }];
    }
    this.root.classList.toggle("previewing", Boolean(this.#preview));

    // Only changed paragraphs are laid out again, which keeps typing quick in a long essay.
    let offset = 0;
    const lines = text.split("\n").map((line) => {
      const pieces = cut(line, offset, marks);
      offset += line.length + 1;
      return { pieces, signature: JSON.stringify(pieces) };
    });
    lines.forEach(({ pieces, signature }, index) => {
      if (this.#drawnLines[index] === signature) return;
      const paragraph = this.layer.children[index] ?? this.layer.appendChild(document.createElement("div"));
      paragraph.replaceChildren(...pieces.map(toNode));
    });
    while (this.layer.children.length > lines.length) this.layer.lastChild.remove();
    this.#drawnLines = lines.map(({ signature }) => signature);
  }
}

// A line as [text, class names] pieces, cut wherever a mark begins or ends.
function cut(line, offset, marks) {
  const end = offset + line.length;
  const here = marks.filter((mark) => mark.start < end && mark.end > offset);
  const edges = here.flatMap((mark) => [Math.max(mark.start, offset), Math.min(mark.end, end)]);
  const cuts = [...new Set([offset, end, ...edges])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, index) => {
    const names = here.filter((mark) => mark.start < to && mark.end >= to).map((mark) => mark.name);
    return [line.slice(cuts[index] - offset, to - offset), names.join(" ")];
  });
}

function toNode([textContent, className]) {
  return className ? Object.assign(document.createElement("mark"), { textContent, className }) : textContent;
}

// Safari ends a composition before the confirming Enter, which it marks only with keyCode 229.
export function belongsToInputMethod(event) {
  return event.isComposing || event.keyCode === 229;
}
