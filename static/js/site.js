// Behaviour that every page shares.
import { csrfToken } from "./requests.js";

const failure = document.getElementById("request-failed");
document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = csrfToken();
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.getResponseHeader("Prefer-Message")) Object.assign(detail, { shouldSwap: true, isError: false });
  failure.hidden = !detail.isError;
});
document.addEventListener("htmx:sendError", () => (failure.hidden = false));

// Signing out also clears the other tabs, which may still show an essay.
const signOuts = new BroadcastChannel("sign-out");
signOuts.onmessage = () => location.reload();
if (sessionStorage.getItem("signing-out")) {
  sessionStorage.removeItem("signing-out");
  signOuts.postMessage(null);
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  else if ("signOut" in event.target.dataset) sessionStorage.setItem("signing-out", "yes");
});

const openMenus = () => document.querySelectorAll("details.menu[open]");
document.addEventListener("click", (event) => {
  for (const menu of openMenus()) menu.open = menu.contains(event.target);
  if (event.target.closest("[data-print]")) print();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

for (const link of document.querySelectorAll(".site nav a")) {
  if (location.pathname.startsWith(link.pathname)) link.ariaCurrent = "page";
}
