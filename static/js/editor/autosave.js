// Saves a draft soon after it changes, one request at a time, and retries until it is stored.
// Nothing is kept in the browser's storage, so a shared computer holds no drafts.
import { post } from "../requests.js";

const PAUSE = 700;
const LONGEST_WAIT = 5000;
const RETRY = 3000;
const GIVE_UP = 20000;
// Browsers refuse a larger request that outlives its page.
const KEEPALIVE_LIMIT = 60000;
const FAILURES = { 400: "refused", 401: "signed-out", 403: "signed-out", 404: "gone", 409: "conflict" };

export class Autosave {
  state = "saved";
  #stored;
  #sending = null;
  #timer;
  #changedAt = null;
  #sequence = 0;
  #leaving = false;
  #window = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

  // draft() gives the fields to save, and `stored` is what the server holds now.
  // report(state, reply, sent) is told of each change of state: saved, saving, offline, signed-out, gone, refused,
  // conflict, or outdated when another window has replaced a draft that has not changed here.
  // `sent` is the draft that has just been stored, if one has.
  constructor({ url, revision, draft, report, stored = draft() }) {
    Object.assign(this, { url, revision, draft, report });
    this.#stored = JSON.stringify(stored);
    this.#guardExits();
    if (this.dirty) this.changed();
  }

  get dirty() {
    return JSON.stringify(this.draft()) !== this.#stored;
  }

  changed() {
    if (this.state === "saved") this.#enter("saving");
    this.#changedAt ??= performance.now();
    this.#saveIn(Math.min(PAUSE, this.#changedAt + LONGEST_WAIT - performance.now()));
  }

  // Resolves once the present draft is stored, or the attempt has failed.
  async save() {
    while (this.#sending) await this.#sending;
    if (!this.dirty) return this.state === "saving" && this.#enter("saved");
    this.#sending = this.#send();
    await this.#sending;
    this.#sending = null;
  }

  // Stores this window's draft in place of the one that another window saved as `revision`.
  overwrite(revision) {
    this.revision = revision;
    this.#stored = null;
    return this.save();
  }

  // Asks whether "saved" is still true. ask() fetches the server's {revision}. If that is another,
  // adopt(reply) may make this draft the same as the stored one, and return true.
  async check(ask, adopt = () => false) {
    const [sequence, revision] = [this.#sequence, this.revision];
    const unmoved = () => sequence === this.#sequence && revision === this.revision;
    const calm = () => ["saved", "outdated", "gone"].includes(this.state) && !this.dirty && unmoved();
    if (!calm()) return;
    const response = await ask().catch(() => null);
    const reply = response?.ok && (await response.json().catch(() => null));
    if (!calm()) return;
    if (response?.status === 404) return this.#enter("gone");
    if (!reply) return;
    if (reply.revision === revision) return this.#enter("saved");
    if (!adopt(reply)) return this.#enter("outdated", reply);
    this.revision = reply.revision;
    this.#stored = JSON.stringify(this.draft());
    this.#enter("saved", reply);
  }

  // For leaving on purpose, when the unsaved text is kept elsewhere.
  abandon() {
    this.#leaving = true;
  }

  async #send() {
    clearTimeout(this.#timer);
    this.#changedAt = null;
    const draft = this.draft();
    const fields = { ...draft, revision: this.revision, window: this.#window, sequence: ++this.#sequence };
    const keepalive = new URLSearchParams(fields).toString().length < KEEPALIVE_LIMIT;
    // Until the reply comes, nobody knows which text the server holds.
    this.#stored = null;
    const response = await post(this.url, fields, { keepalive, signal: AbortSignal.timeout(GIVE_UP) }).catch(() => null);
    const reply = await response?.json().catch(() => null);
    if (response?.ok && reply) {
      this.revision = reply.revision;
      this.#stored = JSON.stringify(draft);
      this.#enter(this.dirty ? "saving" : "saved", reply, draft);
      if (this.dirty) this.changed();
      return;
    }
    this.#enter(FAILURES[response?.status] ?? "offline", reply ?? {});
    if (this.state !== "refused" && this.state !== "conflict") this.#saveIn(RETRY);
  }

  #saveIn(wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), wait);
  }

  #enter(state, reply = {}, sent = null) {
    this.state = state;
    this.report(state, reply, sent);
  }

  #guardExits() {
    document.addEventListener("visibilitychange", () => this.dirty && this.save());
    window.addEventListener("beforeunload", (event) => {
      if (this.#leaving || !this.dirty) return;
      this.save();
      event.preventDefault();
    });
    // A link or button on the page waits for the save, so the next page has the newest words.
    let waited = false;
    document.addEventListener("click", async (event) => {
      const exit = event.target.closest("a[href]:not([target], [href^='#'], [data-kind]), form[method=post] button");
      if (!exit || waited || this.state !== "saving") return;
      event.preventDefault();
      await this.save();
      waited = true;
      exit.click();
      waited = false;
    });
  }
}
