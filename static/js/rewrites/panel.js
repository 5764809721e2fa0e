// The panel of sentence rewrites (templates/rewrites/panel.html). It follows its sentence through
// edits elsewhere in the essay, and closes if the sentence itself changes.
import { panel as phrasePanel, surface } from "../editor/page.js";
import { keepInView } from "../editor/sheets.js";
import { fromCodePoints, moved, toCodePoints } from "../editor/spans.js";
import { showState } from "../editor/states.js";
import { belongsToInputMethod } from "../editor/surface.js";
import { post } from "../requests.js";

// The server drops a job that nobody has asked about for ten seconds.
const GIVE_UP = { start: 15000, later: 6000 };
const RETRY = 1000;
const PAUSE_AFTER_TYPING = 300;
// Typing within so many characters of the sentence may have become part of it.
const BESIDE = 40;

const root = document.getElementById("rewrites");
const list = root.querySelector(".versions");
const progress = root.querySelector(".progress");

// The open request: {text, versions}, then {span, sentence, source, urls} once it has started,
// {beside} for what stood around the sentence when it was last known to be whole,
// and {applied} while the essay is exactly as a rewrite left it.
let job = null;
let checkTimer;

function show(state, message) {
  root.dataset.showing = state;
  showState(root, state);
  if (message && progress.textContent !== message) progress.textContent = message;
}

function showProgress() {
  show(job.finished ? "finished" : "busy", job.message);
}

function cancel({ urls }) {
  post(urls.cancel, {}, { keepalive: true }).catch(() => {});
}

// The reply's JSON. Without `ok`, it holds a message for the writer, and `passing` if asking again may help.
async function ask(url, fields, patience = GIVE_UP.later) {
  const response = await post(url, fields, { signal: AbortSignal.timeout(patience) }).catch(() => null);
  if (response?.status === 401) return { message: root.dataset.signedOut, passing: true };
  const reply = await response?.json().catch(() => null);
  if (reply && response.status < 500) return { ...reply, ok: response.ok };
  return { message: root.dataset.offline, passing: response?.status !== 404 };
}

async function askForSentence(url, text, cursor, fields, patience) {
  const [{ start }] = toCodePoints(text, [{ start: cursor, end: cursor }]);
  const reply = await ask(url, { text, cursor: start, ...fields }, patience);
  return reply.ok ? { ...reply, span: fromCodePoints(text, [reply])[0] } : reply;
}

function close() {
  if (job?.urls && !job.finished) cancel(job);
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
  const choice = root.querySelector(".levels :checked");
  // Arrow keys go on through the styles only while the focus stays there.
  const focus = document.activeElement === choice ? choice : root.querySelector("h2");
  const style = choice.value;
  close();
  phrasePanel.close();
  const mine = (job = { text: surface.text, versions: [] });
  show("busy", progress.dataset.starting);
  focus.focus({ preventScroll: true });
  root.scrollIntoView({ block: "nearest" });
  const reply = await askForSentence(root.dataset.startUrl, mine.text, cursor, { style }, GIVE_UP.start);
  if (job !== mine) return reply.ok && cancel(reply);
  if (!reply.ok) return show("finished", reply.message);
  const { span, source, urls } = reply;
  Object.assign(job, { span, source, urls, sentence: job.text.slice(span.start, span.end) });
  job.beside = beside();
  follow();
  keepInView(surface, "rewriting", root);
  watch(mine);
}

const startAgain = () => start(job.span?.start ?? surface.selection.start);

async function watch(mine) {
  while (job === mine && !mine.finished) {
    const reply = await ask(mine.urls.watch);
    if (job !== mine) return;
    const fresh = reply.versions?.slice(job.versions.length) ?? [];
    for (const version of fresh) {
      job.versions.push(version);
      // The server renders and escapes this fragment.
      list.insertAdjacentHTML("beforeend", version.html);
    }
    job.finished = reply.ok ? reply.finished : !reply.passing;
    job.message = reply.passing && reply.message === root.dataset.offline ? root.dataset.retrying : reply.message;
    if (!job.applied) showProgress();
    // The panel has grown. Someone who has gone back to writing is left where they are.
    if ((fresh.length || job.finished) && root.contains(document.activeElement)) keepInView(surface, "rewriting", root);
    await new Promise((resolve) => setTimeout(resolve, reply.pause ?? RETRY));
  }
}

function beside() {
  const { text, span } = job;
  return JSON.stringify([text.slice(Math.max(0, span.start - BESIDE), span.start), text.slice(span.end, span.end + BESIDE)]);
}

// Finds the sentence's words in the text as it is now, or closes the panel.
function follow() {
  const { span, sentence, text } = job;
  const shifted = span.start + surface.text.length - text.length;
  const starts = [moved([span], text, surface.text)[0]?.start, span.start, shifted];
  const start = starts.find((each) => each >= 0 && surface.text.startsWith(sentence, each));
  if (start === undefined) return close();
  job.text = surface.text;
  job.span = { start, end: start + sentence.length };
  surface.mark("rewriting", [job.span]);
  clearTimeout(checkTimer);
  checkTimer = setTimeout(isStillWhole, PAUSE_AFTER_TYPING);
}

// Whether those words are still a whole sentence. The server says so, as it said where the sentence was.
async function isStillWhole() {
  if (!job?.span || job.applied) return false;
  if (beside() === job.beside) return true;
  const mine = job;
  const { text, span } = job;
  const reply = await askForSentence(root.dataset.sentenceUrl, text, span.start);
  if (job !== mine || job.applied || surface.text !== text) return false;
  if (!reply.ok) show(root.dataset.showing, reply.message);
  else if (reply.span.start === span.start && reply.span.end === span.end) job.beside = beside();
  else close();
  return job !== null && beside() === job.beside;
}

// The corrected sentence is the writer's own, so only the words that change are recorded.
function asEdits(corrections) {
  return fromCodePoints(job.sentence, corrections).map(({ start, end }, index) => {
    const { replacement, mistakes } = corrections[index];
    const help = { kind: "correction", source: 0, rank: 0, mistakes };
    return { start: job.span.start + start, end: job.span.start + end, replacement, help };
  });
}

async function apply(rank) {
  follow();
  if (!(await isStillWhole())) return;
  const { text: replacement, corrections } = job.versions[rank];
  job.applied = job.text.slice(0, job.span.start) + replacement + job.text.slice(job.span.end);
  if (corrections?.length) surface.acceptTogether(asEdits(corrections));
  else surface.accept({ ...job.span, replacement }, { kind: "rewrite", source: job.source, rank });
  surface.mark("rewriting", []);
  if (!job.finished) cancel(job);
  show("applied");
}

surface.addEventListener("edit", () => {
  if (!job?.span || surface.text === job.applied) return;
  if (job.applied) {
    if (surface.text !== job.text) return close();
    job.applied = null;
    showProgress();
  }
  follow();
});

root.addEventListener("click", ({ target, detail }) => {
  // The second half of a double click would land on whatever the first has brought up.
  if (detail > 1) return;
  const use = target.closest(".use");
  if (use) apply([...list.children].indexOf(use.closest("li")));
  else if (target.closest(".start")) start(surface.selection.start);
  else if (target.closest(".again")) startAgain();
  else if (target.closest(".undo")) surface.takeBack();
  else if (target.closest(".close")) backToText();
});
root.addEventListener("change", startAgain);
root.addEventListener("keydown", (event) => event.key === "Escape" && backToText());
surface.textarea.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || belongsToInputMethod(event)) return;
  event.preventDefault();
  start(surface.selection.start);
});
window.addEventListener("pagehide", close);
