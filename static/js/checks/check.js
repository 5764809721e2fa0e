// Keeps the server's check of an essay up with its text, and underlines what has been found.
// The event "change" follows each new result or state.
import { post } from "../requests.js";
import { Findings } from "./findings.js";

const PAUSE_AFTER_TYPING = 1000;
const RETRY = 4000;
const GIVE_UP = 15000;

export class Check extends EventTarget {
  findings = new Findings();
  // "off", a progress that the server reports, "offline", "signed-out", or "refused" with a `message`.
  state = "off";
  message = "";
  #surface;
  #urls;
  #checking;
  // The text that the server divided last.
  #divided = null;
  #round = null;
  #timer;

  constructor(surface, urls) {
    super();
    this.#surface = surface;
    this.#urls = urls;
    surface.addEventListener("edit", () => {
      if (this.state === "off") return;
      this.#submitIn(PAUSE_AFTER_TYPING);
      this.draw();
    });
    surface.textarea.addEventListener("compositionend", () => this.state === "off" || this.draw());
    // A round that another window took over, or that a long absence ended, starts again.
    window.addEventListener("focus", () => this.#round?.outdated && this.submit());
  }

  start() {
    this.state = "reading";
    this.draw();
    this.submit();
  }

  stop(state = "off") {
    clearTimeout(this.#timer);
    this.#round = this.#divided = null;
    this.findings = new Findings();
    this.state = state;
    this.draw();
  }

  draw() {
    if (this.#surface.composing) return;
    this.findings.follow(this.#surface.text);
    this.#surface.mark("mistake", this.findings.marks);
    this.dispatchEvent(new Event("change"));
  }

  // Whether a mark's sentence is still a whole one. Typing beside it may have become part of it.
  async stillHolds(mark) {
    if (this.#divided !== this.#surface.text) await this.submit();
    const same = (each) => each.start === mark.start && each.sentence.words === mark.sentence.words;
    return this.#divided === this.#surface.text && this.findings.marks.some(same);
  }

  // Resolves to whether the choice was stored.
  async ignore({ place }) {
    this.findings.ignored.add(place);
    this.draw();
    const { ok } = await this.#ask(this.#urls.ignore, { place });
    this.findings.ignored[ok ? "add" : "delete"](place);
    this.draw();
    return ok;
  }

  async forgetIgnored() {
    if ((await this.#ask(this.#urls.forgetIgnored, {})).ok) this.findings.ignored.clear();
    this.draw();
  }

  // Resolves once the text is divided. The results follow.
  async submit() {
    if (this.#surface.composing) return this.#submitIn(PAUSE_AFTER_TYPING);
    clearTimeout(this.#timer);
    const round = (this.#round = {});
    const { text } = this.#surface;
    const reply = await this.#ask(this.#urls.submit, { text });
    if (this.#round !== round) return;
    if (!reply.ok) return this.#failed(reply);
    if (reply.checking !== this.#checking) this.findings = new Findings();
    this.#checking = reply.checking;
    this.#divided = text;
    this.findings.divide(text, reply.sentences);
    this.findings.ignored = new Set(reply.ignored);
    this.#watch(round, reply);
  }

  async #watch(round, reply) {
    while (this.#round === round) {
      if (!reply.ok) return this.#failed(reply);
      if (reply.outdated || reply.checking !== this.#checking) {
        round.outdated = true;
        return document.hasFocus() && this.#submitIn(PAUSE_AFTER_TYPING);
      }
      this.findings.take(reply.results);
      this.state = reply.progress;
      this.draw();
      if (reply.pause === null) return;
      await new Promise((resolve) => setTimeout(resolve, reply.pause));
      if (this.#round === round) reply = await this.#ask(`${this.#urls.watch}?draft=${reply.draft}&revision=${reply.revision}`);
    }
  }

  #failed({ status, message }) {
    this.message = message;
    if (message && status === 403) return this.stop("refused");
    this.state = message ? "refused" : status === 401 ? "signed-out" : "offline";
    if (!message) this.#submitIn(RETRY);
    this.draw();
  }

  #submitIn(wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.submit(), wait);
  }

  // A POST if there are fields.
  async #ask(url, fields) {
    const options = { signal: AbortSignal.timeout(GIVE_UP) };
    const request = fields ? post(url, fields, options) : fetch(url, { ...options, headers: { "X-Requested-With": "fetch" } });
    const response = await request.catch(() => null);
    const reply = await response?.json().catch(() => null);
    return { ...(response?.status < 500 && reply), status: response?.status, ok: Boolean(reply && response.ok) };
  }
}
