// Sends a deep link's answer: through the frame that opened this window, or else from here.
const form = document.getElementById("answer");

function openedByOurFrame() {
  try {
    return Boolean(window.opener?.document.getElementById("answer"));
  } catch {
    return false; // Another site opened it.
  }
}

if (openedByOurFrame()) {
  addEventListener("message", ({ origin, data }) => {
    if (origin === location.origin && data === "taken") window.close();
  });
  const answer = { returnUrl: form.action, token: form.elements.JWT.value };
  window.opener.postMessage(answer, location.origin);
} else {
  form.submit();
}
