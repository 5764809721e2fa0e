// Typing 0, 1 or 2 scores the current suggestion and moves to the next.
import { keyOf, listenForKeys } from "./keys.js";

const groups = [...document.querySelectorAll("#scores fieldset")];
const enter = (group) => (group.querySelector(":checked") ?? group.querySelector("input")).focus();

document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const index = Math.max(0, groups.indexOf(document.activeElement.closest("fieldset")));
  const choice = [...groups[index].querySelectorAll("input")].find((input) => input.value === key);
  const step = choice ? 1 : { ArrowDown: 1, ArrowUp: -1 }[key];
  if (!step) return;
  event.preventDefault();
  choice?.click();
  enter(groups[index + step] ?? groups[index]);
});
listenForKeys();
enter(groups[0]);
