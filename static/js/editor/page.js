// The essay editor's page. Other modules on the page import `surface` from here.
import { Autosave } from "./autosave.js";
import { offerHints } from "./hints.js";
import { Panel } from "./panel.js";
import { showState } from "./states.js";
import { Surface, belongsToInputMethod } from "./surface.js";

const editor = document.getElementById("editor");
const title = document.getElementById("title");
const saveNotices = document.getElementById("save-notices");

export const surface = new Surface(editor.querySelector(".surface"));
export const panel = new Panel(document.getElementById("panel"));
panel.attach(surface, editor.dataset.lookUpUrl);
offerHints(document.getElementById("hints"), surface);

let newerRevision;
const autosave = new Autosave({
  url: editor.dataset.saveUrl,
  revision: Number(editor.dataset.revision),
  draft: () => ({ title: title.value, text: surface.text }),
  // Whatever was typed before this script loaded is not stored yet.
  stored: { title: title.defaultValue, text: surface.textarea.defaultValue },
  report(state, reply) {
    showState(document.getElementById("save-state"), state);
    showState(saveNotices, state);
    if (state === "refused" && reply.message) saveNotices.querySelector(".reason").textContent = reply.message;
    if (state === "conflict") newerRevision = reply.revision;
  },
});

// The "input" event, not "edit": phone keyboards compose every word, and may never end the last one.
editor.addEventListener("input", ({ target }) => {
  if (target === title || target === surface.textarea) autosave.changed();
});

document.getElementById("keep-mine").addEventListener("click", () => {
  autosave.revision = newerRevision;
  autosave.save();
});
document.getElementById("load-theirs").addEventListener("click", async () => {
  await autosave.save();
  if (autosave.state !== "conflict") return;
  autosave.abandon();
  location.reload();
});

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
