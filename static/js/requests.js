// Read on every request, because signing in again in another tab changes the token.
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

// Posts form fields. A lapsed sign-in answers 401, never a redirect.
export function post(url, fields = {}, options = {}) {
  return fetch(url, {
    method: "POST",
    headers: { "X-CSRFToken": csrfToken(), "X-Requested-With": "fetch" },
    body: new URLSearchParams(fields),
    ...options,
  });
}
