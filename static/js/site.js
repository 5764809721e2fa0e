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
failure.addEventListener("click", () => (failure.hidden = true));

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

// Signing in again in another tab changes the CSRF token. The one that the page came with still
// tells the server a repeat from a new sending.
document.addEventListener(
  "formdata",
  ({ formData }) => {
    const ownToken = formData.get("csrfmiddlewaretoken");
    if (!ownToken || !csrfToken()) return;
    formData.set("page_token", ownToken);
    formData.set("csrfmiddlewaretoken", csrfToken());
  },
  { capture: true },
);
// A page that Back brings out of the browser's memory is a new visit, so its forms act again.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = token;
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
  if (link.pathname === "/" ? location.pathname === "/" : location.pathname.startsWith(link.pathname)) link.ariaCurrent = "page";
}
