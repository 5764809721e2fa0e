const input = document.getElementById("open-file");

input.addEventListener("change", () => {
  // Checked here too, so that nobody waits for an upload that will be refused.
  const tooLarge = input.files[0]?.size > Number(input.dataset.maxBytes);
  document.getElementById("file-too-large").hidden = !tooLarge;
  if (tooLarge) input.value = "";
  else if (input.files.length) input.form.submit();
});
