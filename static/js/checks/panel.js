// "Check my writing" (templates/checks/panel.html): its switch, and the card of one underline.
import { panel as phrasePanel, surface } from "../editor/page.js";
import { keepInView } from "../editor/sheets.js";
import { showState } from "../editor/states.js";
import { belongsToInputMethod } from "../editor/surface.js";
import { Check } from "./check.js";

const root = document.getElementById("check");
const card = document.getElementById("correction");
const toggle = root.querySelector("[aria-pressed]");
const check = new Check(surface, root.dataset);
const browserChecks = surface.textarea.spellcheck;

// The mark on the card, and the text in which it lies.
let current = null;
let currentText = null;
// A cursor that the writer did not move opens nothing.
let lastCursor = null;
// Use may wait for the server. Moving on before it has ended would drop the correction.
let using = null;

check.addEventListener("change", () => {
  const { marks, ignored } = check.findings;
  showState(root, check.state === "done" && !marks.length ? "nothing" : check.state);
  setText(root.querySelector(".refusal"), check.message ?? "");
  for (const [name, count] of [["underlined", marks.length], ["ignored", ignored.size]]) {
    root.querySelector(`.${name}`).hidden = !count;
    setText(root.querySelector(`.${name} strong`), String(count));
  }
  card.querySelector(".next").hidden = !marks.length;
  if (current && !marks.some(({ start }) => start === current.start)) close();
});

// A screen reader would read out again whatever is set again.
function setText(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

function show(state) {
  card.dataset.showing = state;
  card.hidden = state === "idle";
  showState(card, state);
}

function open(mark) {
  phrasePanel.close();
  [current, currentText] = [mark, surface.text];
  check.findings.hold(mark);
  card.querySelector(".name").textContent = mark.name;
  for (const each of card.querySelectorAll(".original")) each.textContent = surface.text.slice(mark.start, mark.end);
  for (const each of card.querySelectorAll(".replacement")) each.textContent = mark.replacement ?? "";
  // The server renders and escapes this fragment.
  card.querySelector(".reasons").innerHTML = mark.reasons ?? "";
  card.querySelector(".failed").hidden = true;
  show(mark.replacement ? "answer" : "mark");
  surface.mark("current", [mark]);
  check.draw();
  card.scrollIntoView({ block: "nearest" });
  keepInView(surface, "current", card);
}

function close(state = "idle") {
  const wasOpen = current;
  current = null;
  show(state);
  if (!wasOpen) return;
  check.findings.hold(null);
  surface.mark("current", []);
  check.draw();
}

const firstButton = () => [...card.querySelectorAll("button")].find((button) => button.offsetParent);

function go(step) {
  if (using) return using.then(() => card.querySelector(".failed").hidden && go(step));
  const { marks } = check.findings;
  const at = current?.start ?? surface.selection.start - step / 2;
  const mark = step > 0 ? (marks.find(({ start }) => start > at) ?? marks[0]) : (marks.findLast(({ start }) => start < at) ?? marks.at(-1));
  if (!mark) return;
  // Someone who presses Enter on Next again and again is only reading.
  const reading = current && document.activeElement === card.querySelector(".next");
  lastCursor = mark.end;
  surface.textarea.setSelectionRange(mark.end, mark.end);
  open(mark);
  if (!reading) firstButton().focus({ preventScroll: true });
  announce();
}

function announce() {
  const said = [...card.querySelectorAll("[data-spoken]")].filter((each) => each.offsetParent);
  root.querySelector(".announcer").textContent = said.map((each) => each.innerText).join(". ");
}

function cursorMoved() {
  const { start, end } = surface.selection;
  if (start === end && start === lastCursor) return;
  lastCursor = start === end ? start : null;
  const marks = start === end && check.findings.text === surface.text ? check.findings.marks : [];
  const mark = marks.find((each) => each.start <= start && start <= each.end);
  if (!mark) return close();
  if (mark.start === current?.start) return;
  open(mark);
  announce();
}

async function use() {
  const mark = current;
  const holds = await check.stillHolds(mark);
  if (current !== mark) return;
  if (!holds || surface.text !== currentText) return (card.querySelector(".failed").hidden = false);
  current = null;
  check.findings.mend(mark);
  check.findings.hold(null);
  surface.mark("current", []);
  surface.accept(mark, { kind: "correction", source: 0, rank: 0, mistakes: mark.mistakes });
  show("applied");
  // With the focus in the text, a phone would bring up its keyboard after each correction.
  if (matchMedia("(pointer: coarse)").matches) firstButton().focus({ preventScroll: true });
  announce();
  check.submit();
}

async function ignore() {
  const mark = current;
  close("ignored");
  const stored = check.ignore(mark);
  firstButton().focus({ preventScroll: true });
  announce();
  if (!(await stored) && card.dataset.showing === "ignored") show("failed");
}

function backToText() {
  close();
  surface.textarea.focus({ preventScroll: true });
}

toggle.addEventListener("click", () => {
  const on = toggle.ariaPressed !== "true";
  toggle.ariaPressed = on;
  // The browser's own underlines look the same, and open no card.
  surface.textarea.spellcheck = browserChecks && !on;
  close();
  if (on) check.start();
  else check.stop();
});
root.querySelector(".next").addEventListener("click", () => go(1));
root.querySelector(".forget").addEventListener("click", () => {
  toggle.focus();
  check.forgetIgnored();
});

card.addEventListener("click", ({ target }) => {
  if (target.closest(".use")) using = use().finally(() => (using = null));
  else if (target.closest(".ignore")) ignore();
  else if (target.closest(".next")) go(1);
  else if (target.closest(".close")) backToText();
  else if (target.closest(".undo")) {
    surface.takeBack();
    check.submit();
  }
});
card.addEventListener("keydown", (event) => event.key === "Escape" && backToText());
// One kind of help at a time.
card.parentElement.addEventListener("focusin", ({ target }) => card.contains(target) || root.contains(target) || close());

surface.addEventListener("select", cursorMoved);
surface.textarea.addEventListener("click", () => {
  lastCursor = null;
  cursorMoved();
});
surface.addEventListener("edit", () => {
  lastCursor = surface.selection.end;
  close();
});
surface.textarea.addEventListener("keydown", (event) => {
  if (belongsToInputMethod(event) || card.hidden) return;
  if (event.key === "Escape") close();
  if (event.key !== "Tab" || event.shiftKey) return;
  event.preventDefault();
  firstButton().focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "F8" || belongsToInputMethod(event)) return;
  event.preventDefault();
  if (check.state === "off") toggle.click();
  else go(event.shiftKey ? -1 : 1);
});
