// The teacher's comments in the editor. Each stays on its passage while the student rewrites it.
import { surface } from "../editor/page.js";
import { keepInView } from "../editor/sheets.js";
import { changeBetween, fromCodePoints } from "../editor/spans.js";

const card = document.getElementById("comment");
let text = surface.loaded.text;
let current = null;
// The card that the student closed stays closed until the cursor has left its passage.
let dismissed = null;

const comments = [...document.getElementById("comments").children].map((row) => {
  const { start, end, quote } = row.dataset;
  return { row, quote, span: start ? fromCodePoints(text, [{ start: Number(start), end: Number(end) }])[0] : null };
});

// A passage takes in whatever replaces a part of it, and finds its words again after an undo or a move.
function follow(comment, change) {
  const { span, quote } = comment;
  const shift = change.length - (change.end - change.start);
  const inOneWord = (at) => /^[\p{L}\p{N}]{2}$/u.test(text.slice(Math.max(0, at - 1), at + 1));
  if (span && change.start < span.end) {
    const before = change.end <= span.start && !(change.end === span.start && inOneWord(span.start + shift));
    comment.span = { start: before ? span.start + shift : Math.min(span.start, change.start), end: Math.max(span.end, change.end) + shift };
  } else if (span && change.start === span.end && (comment.changed || inOneWord(span.end))) {
    comment.span = { start: span.start, end: span.end + change.length };
  }
  const found = text.slice(change.start, change.start + change.length).indexOf(quote);
  if (comment.changed && found >= 0 && quote.length > 1) comment.span = { start: change.start + found, end: change.start + found + quote.length };
}

function draw() {
  for (const comment of comments) {
    const { row, span, quote } = comment;
    comment.changed = !span || text.slice(span.start, span.end) !== quote;
    row.querySelector(".changed").hidden = !comment.changed;
    row.querySelector(".show").hidden = !span;
  }
  const kindOf = (comment) => `${comment === current ? "pointed" : ""} ${comment.changed ? "revised" : ""}`;
  surface.mark("commented", comments.filter(({ span }) => span).map((comment) => ({ ...comment.span, kind: kindOf(comment) })));
}

function open(comment) {
  if (comment === current) return;
  current = comment;
  card.hidden = !comment;
  card.dataset.showing = comment ? "comment" : "idle";
  card.querySelector(".place").textContent = `${comments.indexOf(comment) + 1}/${comments.length}`;
  const said = comment?.row.querySelectorAll("q, p") ?? [];
  card.querySelector(".said").replaceChildren(...[...said].map((each) => each.cloneNode(true)));
  draw();
}

function visit(comment) {
  dismissed = null;
  open(comment);
  // With the focus in the text, a phone would bring up its keyboard.
  if (comment.span && !matchMedia("(pointer: coarse)").matches) surface.select({ start: comment.span.end, end: comment.span.end });
  keepInView(surface, "pointed", card);
}

function edited() {
  const change = changeBetween(text, surface.text, surface.selection.end);
  text = surface.text;
  for (const comment of comments) follow(comment, change);
  draw();
}
surface.addEventListener("edit", edited);
edited();

surface.addEventListener("select", () => {
  const { start, end } = surface.selection;
  const holds = (comment) => comment?.span && comment.span.start <= start && end <= comment.span.end;
  const here = [current, ...comments].find(holds) ?? null;
  if (here !== dismissed) dismissed = null;
  const opens = here && !dismissed && here !== current;
  open(dismissed ? null : here);
  if (opens) keepInView(surface, "pointed", card);
});

for (const comment of comments) comment.row.querySelector(".show").addEventListener("click", () => visit(comment));
document.getElementById("first-comment").addEventListener("click", () => visit(comments[0]));
card.querySelector(".next")?.addEventListener("click", () => visit(comments[(comments.indexOf(current) + 1) % comments.length]));
card.querySelector(".close").addEventListener("click", () => {
  dismissed = current;
  open(null);
});
