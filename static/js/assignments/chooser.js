// What a teacher can do with selected words: write a comment, or take one from their bank.
import { keepInView } from "../editor/sheets.js";
import { post } from "../requests.js";

// A shorter bank needs no search.
const SEARCH_FROM = 6;

export function offerComments(root, surface, cards, bankUrl) {
  const bank = root.querySelector(".bank");
  const search = root.querySelector("input");
  let chosen = null;

  function choose(span) {
    chosen = span;
    root.hidden = !span;
    root.dataset.showing = span ? "choice" : "idle";
    surface.mark("selected", span ? [span] : []);
    if (!span) return;
    root.querySelector("q").textContent = surface.text.slice(span.start, span.end);
    search.value = "";
    search.hidden = bank.children.length < SEARCH_FROM;
    filter();
    root.parentElement.scrollTop = 0;
    keepInView(surface, "selected", root);
  }

  function selectedWords() {
    const { start, end } = surface.selection;
    const words = surface.text.slice(start, end);
    return words.trim() ? { start: end - words.trimStart().length, end: start + words.trimEnd().length } : null;
  }

  function filter() {
    for (const row of bank.children) row.hidden = !row.textContent.toLowerCase().includes(search.value.trim().toLowerCase());
  }

  function backToText() {
    const { end } = surface.selection;
    surface.select({ start: end, end });
    choose(null);
  }

  function comment(text = "") {
    // The key may come before the selection has settled.
    const span = document.activeElement === surface.textarea ? selectedWords() : chosen;
    if (!span) return;
    backToText();
    const card = cards.add(span, text);
    if (!text) card.querySelector("textarea").focus();
  }

  surface.addEventListener("select", () => {
    choose(selectedWords());
    if (!chosen && document.activeElement === surface.textarea) cards.pointAt(surface.selection.start);
  });
  // Someone may have selected words while the page was still loading.
  choose(selectedWords());
  surface.textarea.addEventListener("keydown", (event) => {
    if (event.key === "Escape") backToText();
    if (event.key !== "Tab" || event.shiftKey || !chosen) return;
    event.preventDefault();
    root.querySelector(".write").focus();
  });
  search.addEventListener("input", filter);
  root.addEventListener("keydown", (event) => event.key === "Escape" && backToText());
  root.addEventListener("click", ({ target }) => {
    if (target.closest(".write")) comment();
    else if (target.closest(".bank button")) comment(target.textContent);
    else if (target.closest(".close")) backToText();
  });

  cards.addEventListener("keep", async ({ detail: { text, outcome } }) => {
    const response = await post(bankUrl, { text }).catch(() => null);
    const reply = await response?.json().catch(() => null);
    outcome.textContent = response?.ok ? outcome.dataset.kept : (reply?.message ?? outcome.dataset.failed);
    if (!response?.ok || [...bank.children].some((row) => row.textContent === text)) return;
    bank.appendChild(document.createElement("li")).append(Object.assign(document.createElement("button"), { type: "button", textContent: text }));
  });
  return comment;
}
