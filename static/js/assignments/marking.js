// The marking page (templates/assignments/marking.html).
import { Autosave } from "../editor/autosave.js";
import { fromCodePoints } from "../editor/spans.js";
import { showState } from "../editor/states.js";
import { Surface, belongsToInputMethod } from "../editor/surface.js";
import { Cards } from "./cards.js";
import { offerComments } from "./chooser.js";
import { join, readPoints } from "./remarks.js";

const root = document.getElementById("marking");
const general = document.getElementById("general");
const points = document.getElementById("points");
const pointFields = [...points.querySelectorAll("input")];
const status = document.getElementById("status");
const notices = document.getElementById("save-notices");

// A field that refuses edits, since a read-only one has no cursor to select with from the keyboard.
const text = document.getElementById("draft");
text.addEventListener("beforeinput", (event) => event.preventDefault());
for (const type of ["input", "compositionend"]) text.addEventListener(type, () => (text.value = text.defaultValue));

const surface = new Surface(root.querySelector(".surface"));
surface.mark("helped", fromCodePoints(surface.text, JSON.parse(root.dataset.helped)));
const cards = new Cards(document.getElementById("cards"), document.getElementById("card"), surface);
const comment = offerComments(document.getElementById("chooser"), surface, cards, root.dataset.bankUrl);

// What this window last knew to be stored.
let base = JSON.parse(root.dataset.marking);

// A mistyped mark counts as none, so that the comments are still saved.
function read() {
  return { comments: cards.comments, general: general.value, points: pointFields.map((field) => readPoints(field) ?? "") };
}

function show(remarks) {
  cards.comments = remarks.comments;
  if (general.value !== remarks.general) general.value = remarks.general;
  pointFields.forEach((field, index) => readPoints(field) === remarks.points[index] || (field.value = remarks.points[index]));
  checkPoints();
}

function checkPoints() {
  const values = pointFields.map(readPoints);
  pointFields.forEach((field, index) => (field.ariaInvalid = values[index] === null));
  points.querySelector(".errorlist").textContent = values.includes(null) ? points.dataset.error : "";
  const total = document.getElementById("total");
  if (total) total.value = values.every(Boolean) ? values.reduce((sum, value) => sum + Math.round(value * 100), 0) / 100 : "–";
}

// Anything typed before this script loaded stays.
show(join({ comments: [], general: "", points: pointFields.map(() => "") }, read(), base));
showState(status, root.dataset.status);

const asFields = (remarks) => ({ comments: JSON.stringify(remarks.comments), general: remarks.general, points: JSON.stringify(remarks.points) });

const autosave = new Autosave({
  url: root.dataset.saveUrl,
  revision: base.revision,
  draft: () => asFields(read()),
  stored: asFields({ ...base, comments: cards.comments }),
  report(state, reply, sent) {
    showState(document.getElementById("save-state"), state);
    showState(notices, state);
    if (reply.message) notices.querySelector(".refusal").textContent = reply.message;
    if (sent) {
      base = { comments: JSON.parse(sent.comments), general: sent.general, points: JSON.parse(sent.points) };
      showState(status, reply.status);
    }
    if (state === "conflict") joinWith(reply);
  },
});

function joinWith(theirs) {
  show(join(base, read(), theirs));
  base = theirs;
  document.getElementById("joined").hidden = false;
  autosave.overwrite(theirs.revision);
}

cards.addEventListener("change", () => autosave.changed());
general.addEventListener("input", () => autosave.changed());
points.addEventListener("input", () => {
  checkPoints();
  autosave.changed();
});

// Only what the teacher sees on this page is returned.
document.getElementById("return").addEventListener("submit", (event) => {
  const mistyped = pointFields.find((field) => readPoints(field) === null);
  event.target.elements.revision.value = autosave.revision;
  if (!mistyped && !autosave.dirty) return;
  event.preventDefault();
  if (mistyped) mistyped.focus();
  else notices.scrollIntoView({ block: "nearest" });
});

// By place on the keyboard too, for layouts that have no Latin letters.
const follow = (key) => document.querySelector(`a[aria-keyshortcuts="${key}"]`)?.click();
const KEYS = { J: () => follow("J"), K: () => follow("K"), C: comment, G: () => general.focus(), M: () => pointFields[0].focus() };
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || belongsToInputMethod(event)) return;
  if (event.target !== text && event.target.matches("input, textarea")) return event.key === "Escape" && text.focus({ preventScroll: true });
  const act = KEYS[/^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "")];
  if (!act) return;
  event.preventDefault();
  act();
});
