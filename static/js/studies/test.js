// A timed test, or the teacher's preview of one, which saves nothing. Addresses are relative to the page.
import { Autosave } from "../editor/autosave.js";
import { Panel } from "../editor/panel.js";
import { showState } from "../editor/states.js";
import { Surface } from "../editor/surface.js";
import { post } from "../requests.js";
import { Clock } from "./clock.js";

const ASK_THE_TIME = 10000;
const TRY_TO_END = 2000;

const byId = (id) => document.getElementById(id);
const test = byId("test");
const surfaces = [...test.querySelectorAll(".surface")].map((root) => new Surface(root));
const fields = surfaces.map((surface) => surface.textarea);

if (byId("panel")) {
  const panel = new Panel(byId("panel"));
  for (const surface of surfaces) panel.attach(surface, `look-up/${surface.textarea.name}/`);
}
if (test.dataset.home) sit();

function sit() {
  const clock = new Clock(Number(test.dataset.secondsLeft));
  const texts = (property) => Object.fromEntries(fields.map((field) => [field.name, field[property]]));
  let newerRevision;
  let endedAt = -Infinity;

  const autosave = new Autosave({
    url: "save/",
    revision: Number(test.dataset.revision),
    draft: () => texts("value"),
    stored: texts("defaultValue"),
    report(state, reply) {
      showState(byId("save-state"), state);
      showState(byId("save-notices"), state);
      if ("seconds_left" in reply) clock.set(reply.seconds_left);
      if (state === "conflict") newerRevision = reply.revision;
    },
  });
  for (const field of fields) field.addEventListener("input", () => autosave.changed());

  // Resolves to whether the server answered.
  async function askTheTime() {
    const response = await fetch("clock/", { headers: { "X-Requested-With": "fetch" } }).catch(() => null);
    if (response?.ok) clock.set((await response.json()).seconds_left);
    return response?.ok;
  }

  async function handIn() {
    const response = await post("finish/").catch(() => null);
    if (!response?.ok) return showState(byId("save-notices"), response?.status === 401 ? "signed-out" : "offline");
    autosave.abandon();
    location.assign(test.dataset.home);
  }

  // The teacher may have given extra time since the last save, so the server has the last word.
  async function end() {
    endedAt = Infinity;
    await autosave.save();
    if (!autosave.dirty && (await askTheTime()) && !clock.secondsLeft) await handIn();
    else endedAt = performance.now();
  }

  clock.addEventListener("tick", () => {
    const over = !clock.secondsLeft;
    byId("clock").textContent = clock;
    byId("clock").classList.toggle("short", clock.secondsLeft <= 60);
    byId("last-minute").hidden = over || clock.secondsLeft > 60;
    byId("time-up").hidden = !over;
    for (const field of fields) field.readOnly = over;
    if (over && autosave.state !== "gone" && performance.now() - endedAt > TRY_TO_END) end();
    if (autosave.state === "gone" && over) autosave.abandon();
  });
  // Every save brings the time too, so only an idle page needs to ask.
  setInterval(() => clock.age > ASK_THE_TIME && askTheTime(), ASK_THE_TIME / 2);
  document.addEventListener("visibilitychange", askTheTime);

  byId("hand-in").addEventListener("click", async ({ target }) => {
    if (!confirm(target.dataset.question)) return;
    await autosave.save();
    if (!autosave.dirty) handIn();
  });
  byId("keep-mine").addEventListener("click", () => {
    autosave.revision = newerRevision;
    autosave.save();
  });
  byId("load-theirs").addEventListener("click", () => {
    autosave.abandon();
    location.reload();
  });
}
