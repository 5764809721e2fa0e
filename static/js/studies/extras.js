// Corrections, rewrites and the coach, below one answer of a test (templates/studies/extras.html).
import { fromCodePoints, moved, toCodePoints } from "../editor/spans.js";
import { post } from "../requests.js";

const PAUSE = 1000;

export function offerExtras(root, surface) {
  const [status, findings] = [root.querySelector("[role=status]"), root.querySelector(".findings")];
  // The text that was asked about, then each that it has become. Undo returns to an earlier one.
  let texts = [];
  let asking = null;
  let shown = "";

  // Null once the words that it replaces have changed.
  function spanOf({ dataset }) {
    const [asked] = fromCodePoints(texts[0], [{ start: Number(dataset.start), end: Number(dataset.end) }]);
    return texts.slice(1).reduce((span, text, index) => span && moved([span], texts[index], text)[0], asked);
  }

  function follow() {
    if (!texts.length) return;
    const known = texts.indexOf(surface.text);
    texts = known < 0 ? [...texts, surface.text] : texts.slice(0, known + 1);
    for (const button of findings.querySelectorAll(".use")) button.disabled = !spanOf(button);
  }

  function show({ message, html = "" }) {
    if (status.textContent !== message) status.textContent = message;
    // The server renders and escapes this fragment.
    if (shown !== html) findings.innerHTML = shown = html;
    htmx.process(findings);
    follow();
  }

  async function ask(url) {
    if (asking?.url === url && texts[0] === surface.text && asking.cursor === surface.selection.start) return;
    const mine = (asking = { url, cursor: surface.selection.start });
    texts = [surface.text];
    show({ message: "" });
    const [{ start: cursor }] = toCodePoints(surface.text, [surface.selection]);
    let reply = await request(url, { text: surface.text, cursor });
    while (asking === mine) {
      show(reply);
      if (!reply.watch) return (asking = null);
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
      reply = await request(reply.watch);
    }
  }

  function request(url, fields) {
    const failed = () => ({ message: root.dataset.offline, html: shown });
    return post(url, fields).then((response) => (response.status === 401 ? failed() : response.json())).catch(failed);
  }

  surface.addEventListener("edit", follow);
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-url], .use");
    if (!button || surface.textarea.readOnly) return;
    if (button.dataset.url) return ask(button.dataset.url);
    follow();
    const { replacement, kind, source, rank } = button.dataset;
    const span = spanOf(button);
    if (span) surface.accept({ ...span, replacement }, { kind, source: Number(source), rank: Number(rank) });
  });
}
