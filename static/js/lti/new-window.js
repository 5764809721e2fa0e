// In the platform's frame. Cookies may be blocked here, so Prefer opens in a window of its own.
const before = document.getElementById("before");
before.querySelector("a").addEventListener("click", () => {
  // The platform answers for a launch only once.
  before.hidden = true;
  document.getElementById("after").hidden = false;
});

// The platform expects a deep link's answer in this frame, not in that window.
addEventListener("message", ({ origin, data, source }) => {
  if (origin !== location.origin || !data?.returnUrl) return;
  const form = document.getElementById("answer");
  form.action = data.returnUrl;
  form.elements.JWT.value = data.token;
  source.postMessage("taken", origin);
  form.submit();
});
