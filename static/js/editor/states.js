// Templates hold the wording. An element with data-state="a b" shows only in state a or b.
export function showState(root, state) {
  for (const element of root.querySelectorAll("[data-state]")) {
    element.hidden = !element.dataset.state.split(" ").includes(state);
  }
}
