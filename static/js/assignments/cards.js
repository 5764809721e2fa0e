// A teacher's comments, each a card beside its passage. They hold code points, as the server does.
// Events: "change", and "keep" with {text, outcome} when one should join the bank.
import { fromCodePoints, toCodePoints } from "../editor/spans.js";

export class Cards extends EventTarget {
  #places = new Map();

  constructor(list, template, surface) {
    super();
    Object.assign(this, { list, template, surface });
    list.addEventListener("input", ({ target }) => {
      target.closest("li").querySelector(".outcome").textContent = "";
      this.dispatchEvent(new Event("change"));
    });
    list.addEventListener("focusin", ({ target }) => this.#point(target.closest("li")));
    list.addEventListener("click", ({ target }) => {
      const card = target.closest("li");
      if (target.closest(".delete")) this.#delete(card);
      if (!target.closest(".keep")) return;
      const detail = { text: card.querySelector("textarea").value.trim(), outcome: card.querySelector(".outcome") };
      this.dispatchEvent(new CustomEvent("keep", { detail }));
    });
  }

  get comments() {
    return [...this.list.children].map((card) => ({ ...this.#places.get(card).stored, text: card.querySelector("textarea").value }));
  }

  // Cards that stay are not made again, so that typing in one goes on.
  set comments(comments) {
    const cards = new Map([...this.#places].map(([card, { stored }]) => [stored.id, card]));
    for (const { text, ...stored } of comments) {
      const field = (cards.get(stored.id) ?? this.#insert(stored)).querySelector("textarea");
      if (field.value !== text) field.value = text;
      cards.delete(stored.id);
    }
    for (const card of cards.values()) this.#remove(card);
    this.#point(null);
  }

  add(span, text) {
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    const card = this.#insert({ id, ...toCodePoints(this.surface.text, [span])[0] });
    card.querySelector("textarea").value = text;
    this.#point(card);
    this.dispatchEvent(new Event("change"));
    return card;
  }

  // Brings out the card of the passage that the cursor is in.
  pointAt(cursor) {
    const card = [...this.#places].find(([, { span }]) => span.start <= cursor && cursor <= span.end)?.[0];
    this.#point(card);
    if (getComputedStyle(this.list.parentElement).position === "sticky") card?.scrollIntoView({ block: "nearest" });
  }

  #insert(stored) {
    const [span] = fromCodePoints(this.surface.text, [stored]);
    const card = this.template.content.firstElementChild.cloneNode(true);
    card.querySelector("q").textContent = this.surface.text.slice(span.start, span.end);
    const later = [...this.list.children].find((other) => this.#places.get(other).span.start > span.start);
    this.#places.set(card, { stored, span });
    return this.list.insertBefore(card, later ?? null);
  }

  #remove(card) {
    this.#places.delete(card);
    card.remove();
  }

  #delete(card) {
    if (card.querySelector("textarea").value.trim() && !confirm(this.list.dataset.confirm)) return;
    this.#remove(card);
    this.#point(null);
    this.surface.textarea.focus({ preventScroll: true });
    this.dispatchEvent(new Event("change"));
  }

  #point(current) {
    for (const card of this.list.children) card.classList.toggle("current", card === current);
    this.surface.mark("commented", [...this.#places].map(([card, { span }]) => ({ ...span, kind: card === current ? "pointed" : "" })));
  }
}
