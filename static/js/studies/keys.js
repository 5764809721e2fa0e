// A key clicks the control whose data-key names it. Enter leaves a focused link or button alone.
export function keyOf(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return null;
  if (event.key.length === 1) return event.key.toLowerCase();
  return event.shiftKey ? `Shift+${event.key}` : event.key;
}

export function listenForKeys() {
  document.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    // A click or a refused form may leave the focus on the scores, where an arrow would change one unseen.
    if (key?.includes("Arrow") && event.target.matches("input[data-key]")) event.preventDefault();
    const control = [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key);
    if (!control) return;
    if (key === "Enter" && event.target.matches(":is(a, button, summary):focus-visible")) return;
    event.preventDefault();
    // A held Enter must not run on into the next page's form.
    if (!(event.repeat && key === "Enter")) control.click();
  });
  // After a click with the mouse, the keys go on working as before.
  document.addEventListener("click", (event) => event.detail && event.target.closest("[data-key]")?.blur());
}
