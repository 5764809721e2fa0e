// The panel of paraphrases (templates/writing/panel.html). An answer belongs to one exact text:
// any edit closes it, so a suggestion replaces the words it was made for, or nothing.
import { post } from "../requests.js";
import { takeSecondLook } from "./second-look.js";
import { keepInView, publishHeight } from "./sheets.js";
import { fromCodePoints, toCodePoints } from "./spans.js";
import { showState } from "./states.js";
import { belongsToInputMethod } from "./surface.js";

const GIVE_UP = 15000;
const QUEUE_FULL_PAUSE = 250;

export class Panel {
  #asked = null;
  // The surface that a suggestion was last put into.
  #changed = null;
  #lastSelection = "";

  constructor(root) {
    this.root = root;
    this.results = root.querySelector(".results");
    this.#watchResults();
    root.querySelector(".levels")?.addEventListener("change", () => {
      if (this.#asked) this.lookUp(this.#asked.surface, this.#asked.span);
    });
    publishHeight(root, "--panel-height");
    // The second half of a double click on a suggestion may land on this button.
    root.querySelector(".undo").addEventListener("click", ({ detail }) => detail > 1 || this.#changed.takeBack());
    root.querySelector(".close").addEventListener("click", () => this.#backToText());
    root.addEventListener("keydown", (event) => event.key === "Escape" && this.#backToText());
  }

  // Look-ups from this surface go to `url`. One panel can serve several surfaces.
  attach(surface, url) {
    surface.lookUpUrl = url;
    surface.addEventListener("select", () => this.#selected(surface));
    surface.addEventListener("edit", () => this.#edited());
    surface.textarea.addEventListener("keydown", (event) => this.#keyInText(surface, event));
    // Someone may have selected words while the page was still loading.
    if (document.activeElement === surface.textarea) this.#selected(surface);
  }

  async lookUp(surface, span, extras = {}) {
    this.close();
    const asked = { surface, span, extras, text: surface.text, request: new AbortController() };
    this.#asked = asked;
    surface.mark("selected", [span]);
    this.#show("busy");
    const { state, html } = await this.#fetchAnswer(asked);
    if (this.#asked !== asked) return;
    if (surface.text !== asked.text) return this.close();
    // The server renders and escapes this fragment.
    this.results.innerHTML = html ?? "";
    htmx.process(this.results);
    const answer = this.results.querySelector(".answer");
    surface.mark("selected", answer ? [this.#spanOf(answer)] : []);
    this.#show(state);
    keepInView(surface, "selected", this.root);
    const { secondLook } = answer?.dataset ?? {};
    if (secondLook) takeSecondLook(answer, this.root, () => this.#post(secondLook, asked));
  }

  close() {
    this.#asked?.request.abort();
    this.#asked?.surface.mark("selected", []);
    this.#asked?.surface.preview(null);
    this.#asked = null;
    this.results.replaceChildren();
    this.#show("idle");
  }

  #post(url, { span, extras, text, request }, patience = AbortSignal.timeout(GIVE_UP)) {
    const level = this.root.querySelector(".levels :checked")?.value ?? "";
    const fields = { text, ...toCodePoints(text, [span])[0], selected: text.slice(span.start, span.end), level, ...extras };
    return post(url, fields, { signal: AbortSignal.any([request.signal, patience]) });
  }

  async #fetchAnswer(asked) {
    const patience = AbortSignal.timeout(GIVE_UP);
    try {
      let response;
      while ((response = await this.#post(asked.surface.lookUpUrl, asked, patience)).status === 429) {
        await new Promise((resolve) => setTimeout(resolve, QUEUE_FULL_PAUSE));
      }
      if (response.status === 401) return { state: "signed-out" };
      if (!response.ok && !response.headers.has("Prefer-Message")) return { state: "offline" };
      return { state: "answer", html: await response.text() };
    } catch {
      return { state: "offline" };
    }
  }

  #selected(surface) {
    const { start, end } = surface.selection;
    const selection = `${surface.lookUpUrl} ${start} ${end}`;
    if (surface.composing || selection === this.#lastSelection) return;
    this.#lastSelection = selection;
    const hint = surface.marked("hint").find((span) => span.start < start && end < span.end);
    if (surface.text.slice(start, end).trim()) this.lookUp(surface, { start, end });
    else if (hint) this.#asked?.span.start === hint.start || this.lookUp(surface, hint);
    else if (this.#asked) this.close();
  }

  #edited() {
    this.#lastSelection = "";
    this.close();
  }

  #keyInText(surface, event) {
    if (belongsToInputMethod(event)) return;
    const first = this.results.querySelector(".use, .nearby");
    if (event.key === "Tab" && !event.shiftKey && first) {
      event.preventDefault();
      first.focus();
    } else if (event.key === "Escape") {
      this.close();
    }
  }

  #watchResults() {
    const preview = (element) => {
      const button = element?.closest?.(".use");
      this.#asked?.surface.preview(button ? this.#editOf(button) : null);
    };
    this.results.addEventListener("pointerover", (event) => event.pointerType === "touch" || preview(event.target));
    this.results.addEventListener("pointerleave", () => preview(document.activeElement));
    this.results.addEventListener("focusin", (event) => preview(event.target));
    this.results.addEventListener("focusout", () => preview(null));
    this.results.addEventListener("click", ({ target }) => {
      if (target.closest(".use")) this.#apply(target.closest(".use"));
      else if (target.closest(".gap")) this.#askAsGap();
      else if (target.closest(".nearby")) this.#asked.surface.select(this.#spanOf(target.closest(".nearby")));
    });
    // Examples and the phrasebook fail where they were asked for.
    this.results.addEventListener("htmx:afterRequest", ({ target, detail }) => {
      const failed = !detail.successful && !detail.xhr.getResponseHeader("Prefer-Message");
      showState(target.closest(".offer, .own") ?? target, failed ? "failed" : "waiting");
    });
    this.results.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const buttons = [...this.results.querySelectorAll(".use")];
      if (!step || !buttons.includes(event.target)) return;
      event.preventDefault();
      buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
    });
  }

  #apply(button) {
    const { surface, text } = this.#asked;
    if (surface.text !== text) return this.close();
    const edit = this.#editOf(button);
    const { source } = button.closest(".answer").dataset;
    const { kind = "phrase", rank } = button.dataset;
    // A paraphrase of corrected words makes their correction too.
    const mistakes = button.closest("[data-mistakes]")?.dataset.mistakes.split(" ");
    surface.accept(edit, { kind, source: Number(source), rank: Number(rank), mistakes });
    this.#changed = surface;
    this.root.querySelector(".applied-words").textContent = edit.replacement;
    this.#show("applied");
  }

  #askAsGap() {
    const { surface, span } = this.#asked;
    // The button is about to go, and would take the focus with it.
    surface.textarea.focus({ preventScroll: true });
    this.lookUp(surface, span, { gap: 1 });
  }

  #backToText() {
    const surface = this.#asked?.surface ?? this.#changed;
    this.close();
    surface?.textarea.focus({ preventScroll: true });
  }

  #spanOf({ dataset }) {
    return fromCodePoints(this.#asked.text, [{ start: Number(dataset.start), end: Number(dataset.end) }])[0];
  }

  #editOf(button) {
    return { ...this.#spanOf(button), replacement: button.dataset.replacement };
  }

  #show(state) {
    this.root.dataset.showing = state;
    showState(this.root, state);
    const spoken = this.results.querySelector("[data-announce]")?.dataset.announce;
    const message = state === "answer" ? this.results : this.root.querySelector(`[data-state="${state}"]`);
    this.root.querySelector(".announcer").textContent = spoken ?? (["idle", "busy"].includes(state) ? "" : message.textContent);
  }
}
