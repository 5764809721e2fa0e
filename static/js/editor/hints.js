// "Show where to look": underlines arrive a stretch at a time, and follow the text while it is typed.
import { post } from "../requests.js";
import { fromCodePoints, moved } from "./spans.js";
import { showState } from "./states.js";

const PAUSE_AFTER_TYPING = 3000;

export function offerHints(root, surface) {
  const toggle = root.querySelector("[aria-pressed]");
  let reading = null;
  let timer;

  async function read() {
    const mine = (reading = {});
    const { text } = surface;
    const found = [];
    for (let start = 0; start !== null; ) {
      const response = await post(root.dataset.url, { text, start }).catch(() => null);
      const reply = response?.ok && (await response.json().catch(() => null));
      if (reading !== mine) return;
      if (response?.status === 429) return readSoon();
      if (!reply) return showState(root, "failed");
      const spans = fromCodePoints(text, reply.marks.map(({ span }) => span));
      found.push(...spans.map((span, index) => ({ ...span, kind: reply.marks[index].reason })));
      start = reply.resume_at;
      // The rest of the essay keeps its old underlines until it has been read again.
      const fresh = moved(found, text, surface.text).filter(Boolean);
      const later = surface.marked("hint").filter((span) => start !== null && span.start > (fresh.at(-1)?.end ?? 0));
      if (!surface.composing) surface.mark("hint", [...fresh, ...later]);
    }
    showState(root, found.length ? "found" : "none");
  }

  function stop() {
    reading = null;
    clearTimeout(timer);
  }

  function readSoon() {
    stop();
    timer = setTimeout(read, PAUSE_AFTER_TYPING);
  }

  toggle.addEventListener("click", () => {
    const on = toggle.ariaPressed !== "true";
    toggle.ariaPressed = on;
    stop();
    surface.mark("hint", []);
    showState(root, on ? "busy" : "off");
    if (on) read();
  });
  surface.addEventListener("edit", () => toggle.ariaPressed === "true" && readSoon());

  // Underlines mean nothing to a screen reader, so they can also be visited in turn.
  root.querySelector(".next").addEventListener("click", () => {
    const hints = surface.marked("hint");
    const next = hints.find((span) => span.start >= surface.selection.end) ?? hints[0];
    if (next) surface.select(next);
  });
}
