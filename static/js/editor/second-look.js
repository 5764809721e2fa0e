// The backbone's slower correction of a look-up. It takes the room that the first row already has,
// and nothing changes that the student may be about to choose.

const ASK_EVERY = 400;
const RECONSIDER_EVERY = 200;
// Milliseconds for which a pointer counts as on its way, and a changed row cannot be chosen.
const REACTION = 600;

let movedAt = -Infinity;
document.addEventListener("pointermove", () => (movedAt = performance.now()));

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// `ask()` posts the look-up's fields again. It all ends once `answer` has left the page.
export async function takeSecondLook(answer, panel, ask) {
  let response;
  do {
    await pause(ASK_EVERY);
    if (!answer.isConnected) return;
    response = await ask().catch(() => null);
  } while ([202, 429].includes(response?.status));
  const html = response?.status === 200 && (await response.text().catch(() => null));
  if (!html) {
    const stands = response?.status === 204 && !response.headers.has("Prefer-Unchecked");
    for (const note of answer.querySelectorAll("[data-late]")) note.hidden = note.dataset.late !== (stands ? "none" : "unchecked");
    return;
  }
  // The server renders and escapes this fragment.
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  await replaceFirstRow(answer, content.querySelector(".first-row"));
  const spoken = answer.querySelector(".first-row [data-announce]")?.dataset.announce;
  if (spoken && answer.isConnected) panel.querySelector(".announcer").textContent = spoken;
  await replaceList(answer, panel, content.querySelector(".paraphrases"));
}

async function replaceFirstRow(answer, fresh) {
  const row = answer.querySelector(".first-row");
  while (answer.isConnected && row.querySelector(".use:hover, .use:focus")) await pause(RECONSIDER_EVERY);
  fresh.style.height = `${row.getBoundingClientRect().height}px`;
  // A finger may be on its way to the correction that was here.
  fresh.inert = Boolean(row.querySelector(".use"));
  setTimeout(() => (fresh.inert = false), REACTION);
  row.replaceWith(fresh);
}

async function replaceList(answer, panel, fresh) {
  const [list, renew] = [answer.querySelector(".paraphrases"), answer.querySelector(".renew")];
  const replace = () => {
    if (renew === document.activeElement) answer.querySelector(".first-row .use")?.focus();
    renew.hidden = true;
    list.replaceWith(fresh);
    htmx.process(fresh);
  };
  // A sheet grows upwards, and no finger shows where it is going.
  const isSheet = () => getComputedStyle(panel).position === "fixed";
  const inUse = () => panel.parentElement.matches(":hover") || list.matches(":focus-within, :has([open])") || performance.now() - movedAt < REACTION;
  renew.addEventListener("click", replace);
  while (list.isConnected && (isSheet() || inUse())) {
    list.classList.add("outdated");
    renew.hidden = false;
    await pause(RECONSIDER_EVERY);
  }
  if (list.isConnected) replace();
}
