// The essay editor's page. Other modules on the page import `surface` from here.
import { Autosave } from "./autosave.js";
import { download } from "./download.js";
import { offerHints } from "./hints.js";
import { Panel } from "./panel.js";
import { showState } from "./states.js";
import { Surface, belongsToInputMethod } from "./surface.js";

const CHECK_EVERY = 10000;
const REPLACED = ["conflict", "outdated"];

const editor = document.getElementById("editor");
const title = document.getElementById("title");
const saveNotices = document.getElementById("save-notices");

export const surface = new Surface(editor.querySelector(".surface"));
export const panel = new Panel(document.getElementById("panel"));
if (editor.dataset.lookUpUrl) panel.attach(surface, editor.dataset.lookUpUrl);
offerHints(document.getElementById("hints"), surface);

// Another window's {revision, title}.
let newer;
// The title that this window last knew to be stored. While it shows that one, another window's wins.
let storedTitle = title.defaultValue;
function takeTitle(theirs) {
  if (title.value === storedTitle) title.value = theirs;
  storedTitle = theirs;
}

const autosave = new Autosave({
  url: editor.dataset.saveUrl,
  revision: Number(editor.dataset.revision),
  draft: () => ({ title: title.value, text: surface.text, accepted: surface.accepted }),
  stored: { title: title.defaultValue, ...surface.loaded },
  report(state, reply, sent) {
    showState(document.getElementById("save-state"), state);
    showState(saveNotices, state);
    showReason(reply.message);
    if (sent || reply.storage) showStorage(reply.storage);
    if (sent) storedTitle = sent.title;
    if (REPLACED.includes(state)) newer = reply;
  },
});

function showReason(message) {
  for (const reason of saveNotices.querySelectorAll("[data-reason]")) {
    const words = message ?? reason.dataset.reason;
    // A screen reader would read it out again at each retry.
    if (reason.textContent !== words) reason.textContent = words;
  }
}

// Once a version has gone unkept, the warning stays for as long as storage is short.
function showStorage(level = "roomy") {
  const notice = document.getElementById("storage-notice");
  if (level !== "nearly-full" || notice.dataset.level !== "full") notice.dataset.level = level;
  showState(notice, notice.dataset.level);
}

function checkForNewerText() {
  if (document.hidden) return;
  const ask = () => fetch(`${editor.dataset.stateUrl}?revision=${autosave.revision}`, { headers: { "X-Requested-With": "fetch" } });
  autosave.check(ask, (stored) => {
    if (stored.text === surface.text) takeTitle(stored.title);
    return stored.text === surface.text;
  });
}
setInterval(checkForNewerText, CHECK_EVERY);
window.addEventListener("focus", checkForNewerText);
document.addEventListener("visibilitychange", checkForNewerText);

// The "input" event, not "edit": phone keyboards compose every word, and may never end the last one.
editor.addEventListener("input", ({ target }) => {
  if (target === title || target === surface.textarea) autosave.changed();
});

document.getElementById("keep-mine").addEventListener("click", () => {
  takeTitle(newer.title);
  autosave.overwrite(newer.revision);
});
document.getElementById("load-theirs").addEventListener("click", async () => {
  await autosave.save();
  if (!REPLACED.includes(autosave.state)) return;
  autosave.abandon();
  location.reload();
});

for (const link of editor.querySelectorAll("a[data-kind]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    download(link.dataset.kind, title.value || title.placeholder, surface.text);
  });
}

function countWords() {
  document.getElementById("word-count").textContent = surface.text.match(/[\p{L}\p{N}]\S*/gu)?.length ?? 0;
}
surface.addEventListener("edit", countWords);
countWords();

function rename() {
  if (location.hash !== "#title") return;
  history.replaceState(null, "", location.pathname);
  for (const menu of document.querySelectorAll("details.menu")) menu.open = false;
  title.focus();
  title.select();
}
window.addEventListener("hashchange", rename);
rename();
title.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || belongsToInputMethod(event)) return;
  event.preventDefault();
  surface.textarea.focus();
});
