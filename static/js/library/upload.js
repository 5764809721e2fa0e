// Shows how far a long upload has come, and refuses one that is too large before it starts.
const form = document.getElementById("upload");
const bar = form.querySelector("progress");
const chooser = form.elements.uploads;

chooser.addEventListener("change", () => {
  const size = [...chooser.files].reduce((sum, file) => sum + file.size, 0);
  chooser.setCustomValidity(size > Number(form.dataset.maxBytes) ? form.dataset.tooLarge : "");
  chooser.reportValidity();
});
form.addEventListener("htmx:xhr:progress", ({ detail }) => {
  bar.hidden = false;
  if (detail.total) bar.value = detail.loaded / detail.total;
});
form.addEventListener("htmx:afterRequest", () => {
  bar.hidden = true;
});
