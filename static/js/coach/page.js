// The coach beside a text box: sends the box's text, and says when its notes are out of date.
const coach = document.querySelector(".coach[data-text]");
const box = coach && document.getElementById(coach.dataset.text);

function showIfOutdated() {
  const read = coach.querySelector(".coach-text");
  coach.querySelector(".coach-outdated").hidden = !read || read.textContent === box.value;
}

if (box) {
  coach.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt.matches("button")) detail.parameters.text = box.value;
  });
  coach.addEventListener("htmx:afterSwap", () => {
    const verdict = coach.querySelector(".coach-verdict")?.innerText ?? "";
    const said = coach.querySelector(".coach-said");
    if (said.textContent !== verdict) said.textContent = verdict;
    showIfOutdated();
  });
  box.addEventListener("input", showIfOutdated);
  showIfOutdated();
}

// A turn that got no answer would otherwise seem to read for ever.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => {
    if (!target.matches(".coach-wait")) return;
    target.querySelector(".coach-reading").hidden = true;
    target.querySelector(".coach-stopped").hidden = false;
  });
}

// On the coach's own page, a text is kept only when it is checked.
const form = document.querySelector("[data-guarded]");
if (form) {
  const text = form.elements.text;
  let isSent = false;
  form.addEventListener("submit", () => (isSent = true));
  text.addEventListener("input", () => (isSent = false));
  addEventListener("beforeunload", (event) => {
    const isUnkept = "unkept" in form.dataset || text.value !== text.defaultValue;
    if (isUnkept && text.value.trim() && !isSent) event.preventDefault();
  });
}
