// The page on which a rater settles an answer's changes and scores it.
import { showState } from "../editor/states.js";
import { Changes } from "./changes.js";
import { listenForKeys } from "./keys.js";

const byId = (id) => document.getElementById(id);
const form = byId("rating");
const panes = [byId("source"), byId("answer")];
const words = panes.map((pane) => [...pane.querySelectorAll("[data-word]")]);
const changes = new Changes(JSON.parse(byId("first-changes").textContent), words.map(({ length }) => length));

// Someone who settles has only the disputed changes to mark.
const passAgreed = () => "settling" in form.dataset && changes.goToUnmarked();
function mark(correct) {
  changes.mark(correct);
  passAgreed();
}

const actions = {
  y: () => mark(true),
  n: () => mark(false),
  j: () => changes.join(),
  a: () => changes.add(),
  x: () => changes.remove(),
  z: () => changes.undo(),
  s: () => (changes.side = 1 - changes.side),
  ArrowUp: () => changes.step(-1),
  ArrowDown: () => changes.step(1),
  ArrowLeft: () => changes.stretch(0, -1),
  ArrowRight: () => changes.stretch(0, 1),
  "Shift+ArrowLeft": () => changes.stretch(-1, 0),
  "Shift+ArrowRight": () => changes.stretch(1, 0),
  ",": () => changes.slide(-1),
  ".": () => changes.slide(1),
};
const verdictOf = ({ correct }) => (correct === null ? "open" : correct ? "right" : "wrong");

function paint(element, change) {
  element.dataset.verdict = change ? verdictOf(change) : "";
  element.classList.toggle("current", Boolean(change) && change === changes.current);
}

function rowOf(change, index) {
  const row = byId("change-row").content.firstElementChild.cloneNode(true);
  const texts = change.runs.map((run, side) => words[side].slice(...run).map((word) => word.textContent).join(" ") || "∅");
  row.querySelector("span").textContent = texts.join(" → ");
  row.classList.toggle("current", change === changes.current);
  row.dataset.index = index;
  showState(row, verdictOf(change));
  return row;
}

function draw() {
  panes.forEach((pane, side) => {
    pane.classList.toggle("adjusting", side === changes.side);
    words[side].forEach((word, index) => {
      const change = changes.ownerOf(side, index);
      paint(word, change);
      const gap = word.nextElementSibling;
      if (gap && !gap.matches("[data-word]")) paint(gap, change === changes.ownerOf(side, index + 1) && change);
    });
  });
  byId("changes").replaceChildren(...changes.list.map(rowOf));
  byId("current").textContent = byId("changes").querySelector(".current")?.innerText ?? "";
  form.elements.changes.value = JSON.stringify(changes.rows);
}

form.addEventListener("click", ({ target }) => {
  const action = actions[target.closest("[data-key]")?.dataset.key];
  const row = target.closest("#changes li");
  if (row) changes.index = Number(row.dataset.index);
  action?.();
  if (row || action) draw();
});

// Selecting words gives them to the current change. A plain click picks the change under it.
panes.forEach((pane, side) =>
  pane.addEventListener("click", ({ target }) => {
    const selection = getSelection();
    const selected = words[side].flatMap((word, index) => (selection.containsNode(word, true) ? [index] : []));
    const clicked = changes.ownerOf(side, words[side].indexOf(target));
    changes.side = side;
    if (!selection.isCollapsed && selected.length) changes.setRun(selected[0], selected.at(-1) + 1);
    else if (clicked) changes.index = changes.list.indexOf(clicked);
    selection.removeAllRanges();
    draw();
  }),
);

form.addEventListener("submit", (event) => {
  const unmarked = changes.goToUnmarked();
  const unscored = !form.elements.score.value;
  byId("unmarked").hidden = !unmarked;
  byId("unscored").hidden = !unscored;
  if (unscored || unmarked) event.preventDefault();
  draw();
});
form.addEventListener("change", () => (byId("unscored").hidden = true));

listenForKeys();
passAgreed();
draw();
