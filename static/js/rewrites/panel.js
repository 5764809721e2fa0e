// The panel of sentence rewrites (templates/rewrites/panel.html). It follows its sentence through
// edits elsewhere in the essay, and closes if the sentence itself changes.
import { panel as phrasePanel, surface } from "../editor/page.js";
import { fromCodePoints, moved, toCodePoints } from "../editor/spans.js";
import { showState } from "../editor/states.js";
import { belongsToInputMethod } from "../editor/surface.js";
import { post } from "../requests.js";

const GIVE_UP = 15000;

const root = document.getElementById("rewrites");
const list = root.querySelector(".versions");
const progress = root.querySelector(".progress");

// The open request: {text, versions}, then {span, sentence, urls} once it has started,
// and {applied} while the essay is exactly as a rewrite left it.
let job = null;

function show(state, message) {
  root.dataset.showing = state;
  showState(root, state);
  if (message && progress.textContent !== message) progress.textContent = message;
}

function send(url, fields) {
  post(url, fields, { keepalive: true }).catch(() => {});
}

// The reply's JSON. Without `ok`, it holds only a message for the writer.
async function ask(url, fields) {
  try {
    const response = await post(url, fields, { signal: AbortSignal.timeout(GIVE_UP) });
    if (response.status === 401) return { message: root.dataset.signedOut };
    return { ...(await response.json()), ok: response.ok };
  } catch {
    return { message: root.dataset.offline };
  }
}

function close() {
  if (job?.urls && !job.finished) send(job.urls.cancel);
  job = null;
  list.replaceChildren();
  surface.mark("rewriting", []);
  show("idle");
}

function backToText() {
  close();
  surface.textarea.focus({ preventScroll: true });
}

async function start(cursor) {
  close();
  phrasePanel.close();
  const mine = (job = { text: surface.text, versions: [] });
  show("busy", progress.dataset.starting);
  root.querySelector("h2").focus({ preventScroll: true });
  root.scrollIntoView({ block: "nearest" });
  const offset = toCodePoints(mine.text, { start: cursor, end: cursor }).start;
  const reply = await ask(root.dataset.startUrl, { text: mine.text, cursor: offset });
  if (job !== mine) return reply.ok && send(reply.urls.cancel);
  if (!reply.ok) return show("finished", reply.message);
  [job.span] = fromCodePoints(job.text, [reply]);
  job.sentence = job.text.slice(job.span.start, job.span.end);
  job.urls = reply.urls;
  follow();
  watch(mine);
}

async function watch(mine) {
  while (job === mine && !mine.finished) {
    const reply = await ask(mine.urls.watch);
    if (job !== mine) return;
    for (const version of reply.versions?.slice(job.versions.length) ?? []) {
      job.versions.push(version.text);
      // The server renders and escapes this fragment.
      list.insertAdjacentHTML("beforeend", version.html);
    }
    job.finished = !reply.ok || reply.finished;
    job.message = reply.message;
    if (!job.applied) show(job.finished ? "finished" : "busy", job.message);
    await new Promise((resolve) => setTimeout(resolve, reply.pause));
  }
}

// Finds the sentence in the text as it is now, or closes the panel. Typing right beside it is fine.
function follow() {
  const { span, sentence, text } = job;
  const shifted = span.start + surface.text.length - text.length;
  const starts = [moved([span], text, surface.text)[0]?.start, span.start, shifted];
  const start = starts.find((each) => each >= 0 && surface.text.startsWith(sentence, each));
  if (start === undefined) return close();
  job.text = surface.text;
  job.span = { start, end: start + sentence.length };
  surface.mark("rewriting", [job.span]);
}

function apply(rank) {
  follow();
  if (!job) return;
  const replacement = job.versions[rank];
  job.applied = job.text.slice(0, job.span.start) + replacement + job.text.slice(job.span.end);
  surface.replace({ ...job.span, replacement });
  surface.mark("rewriting", []);
  send(job.urls.apply, { rank });
  if (!job.finished) send(job.urls.cancel);
  show("applied");
}

surface.addEventListener("edit", () => {
  if (!job?.span || surface.text === job.applied) return;
  if (job.applied) {
    if (surface.text !== job.text) return close();
    job.applied = null;
    send(job.urls.apply);
    show(job.finished ? "finished" : "busy", job.message);
  }
  follow();
});

root.addEventListener("click", ({ target }) => {
  const use = target.closest(".use");
  if (use) apply([...list.children].indexOf(use.closest("li")));
  else if (target.closest(".start")) start(surface.selection.start);
  else if (target.closest(".again")) start(job.span?.start ?? surface.selection.start);
  else if (target.closest(".undo")) surface.undo();
  else if (target.closest(".close")) backToText();
});
root.addEventListener("keydown", (event) => event.key === "Escape" && backToText());
surface.textarea.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || belongsToInputMethod(event)) return;
  event.preventDefault();
  start(surface.selection.start);
});
window.addEventListener("pagehide", close);
