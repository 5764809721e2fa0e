// A timed test, or the teacher's preview of one, which saves nothing. Addresses are relative to the page.
import { Autosave } from "../editor/autosave.js";
import { Panel } from "../editor/panel.js";
import { showState } from "../editor/states.js";
import { Surface } from "../editor/surface.js";
import { post } from "../requests.js";
import { Clock } from "./clock.js";
import { offerExtras } from "./extras.js";

const ASK_THE_TIME = 10000;
const TRY_TO_END = 2000;

const byId = (id) => document.getElementById(id);
const test = byId("test");
const surfaces = [...test.querySelectorAll(".surface")].map((root) => new Surface(root));
const fields = surfaces.map((surface) => surface.textarea);
// In code points, as the server counts. A code point takes at most two of a string's units.
const longestAnswer = Number(test.dataset.longestAnswer);
const enoughToRefuse = (text) => text.slice(0, 2 * longestAnswer + 1);
const isTooLong = ({ value }) => [...enoughToRefuse(value)].length > longestAnswer;

if (byId("panel")) {
  const panel = new Panel(byId("panel"));
  for (const surface of surfaces) panel.attach(surface, `look-up/${surface.textarea.name}/`);
}
test.querySelectorAll(".extras").forEach((root, index) => offerExtras(root, surfaces[index]));
for (const field of fields) {
  const showLength = () => (byId(`too-long-${field.name}`).hidden = !isTooLong(field));
  field.addEventListener("input", showLength);
  showLength();
}
if (test.dataset.home) sit();

// `answerOf(surface)` gives its {text, accepted}.
function draftOf(answerOf) {
  const entries = surfaces.flatMap((surface) => {
    const { text, accepted } = answerOf(surface);
    const { name } = surface.textarea;
    return [[name, enoughToRefuse(text)], [`accepted-${name}`, accepted]];
  });
  return Object.fromEntries(entries);
}

function sit() {
  const clock = new Clock(Number(test.dataset.secondsLeft));
  let newerRevision;
  let handedIn = false;
  let endedAt = -Infinity;

  const autosave = new Autosave({
    url: "save/",
    revision: Number(test.dataset.revision),
    draft: () => draftOf((surface) => surface),
    stored: draftOf((surface) => surface.loaded),
    report(state, reply) {
      showState(byId("save-state"), state);
      showState(byId("save-notices"), state);
      for (const line of test.querySelectorAll(".server-message")) line.textContent = reply.message ?? "";
      if ("seconds_left" in reply) clock.set(reply.seconds_left);
      if (state === "conflict" || state === "outdated") newerRevision = reply.revision;
    },
  });
  for (const field of fields) field.addEventListener("input", () => autosave.changed());

  // Resolves to whether the server answered. A POST starts the clock and keeps the student signed in.
  // After the end, a GET does neither, and still notices a reopening.
  async function askTheTime() {
    const request = clock.secondsLeft ? post("clock/") : fetch("clock/", { headers: { "X-Requested-With": "fetch" } });
    const ask = () => request.then((response) => response.clone());
    const [reply] = await Promise.all([
      ask().then((response) => response.ok && response.json()).catch(() => null),
      autosave.check(ask),
    ]);
    if (reply) clock.set(reply.seconds_left);
    return Boolean(reply);
  }

  async function handIn() {
    const response = await post("finish/").catch(() => null);
    if (!response?.ok) return showState(byId("save-notices"), response?.status === 401 ? "signed-out" : "offline");
    handedIn = true;
    autosave.abandon();
    location.assign(test.dataset.home);
  }

  // The teacher may have given extra time since the last save, so the server has the last word.
  async function end() {
    endedAt = Infinity;
    await autosave.save();
    if (!autosave.dirty && (await askTheTime()) && !clock.secondsLeft) await handIn();
    if (!handedIn) endedAt = performance.now();
  }

  clock.addEventListener("tick", () => {
    const over = !clock.secondsLeft;
    byId("clock").textContent = clock;
    byId("clock").classList.toggle("short", clock.secondsLeft <= 60);
    byId("last-minute").hidden = over || clock.secondsLeft > 60;
    byId("time-up").hidden = !over;
    for (const field of fields) field.readOnly = over;
    if (over && autosave.state !== "gone" && performance.now() - endedAt > TRY_TO_END) end();
  });
  askTheTime();
  // Every save brings the time too, so only an idle page needs to ask.
  setInterval(() => clock.age > ASK_THE_TIME && askTheTime(), ASK_THE_TIME / 2);
  document.addEventListener("visibilitychange", askTheTime);

  byId("hand-in").addEventListener("click", async ({ target }) => {
    const tooLong = fields.find(isTooLong);
    if (tooLong) return byId(`too-long-${tooLong.name}`).focus();
    if (!confirm(target.dataset.question)) return;
    await autosave.save();
    await askTheTime();
    if (!autosave.dirty && autosave.state !== "outdated") handIn();
  });
  byId("leave").addEventListener("click", () => autosave.abandon());
  byId("keep-mine").addEventListener("click", () => autosave.overwrite(newerRevision));
  byId("load-theirs").addEventListener("click", () => {
    autosave.abandon();
    location.reload();
  });
}
