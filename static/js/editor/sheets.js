// On a phone, a panel with something to say is a sheet that lies over the foot of the text.

// Pixels under a selection for the phone's handles and its Copy menu.
const MENU_ROOM = 90;
const GAP = 8;

// Scrolls marked words into the room between the toolbar and the panel. If they do not fit, their start shows.
export function keepInView(surface, className, panel) {
  const boxes = [...surface.layer.getElementsByClassName(className)].map((mark) => mark.getBoundingClientRect());
  if (!boxes.length || !panel.offsetHeight) return;
  const [top, bottom] = [boxes[0].top, boxes.at(-1).bottom];
  const overText = getComputedStyle(panel).position === "fixed";
  const head = visualViewport.offsetTop + document.querySelector(".toolbar").offsetHeight + GAP;
  const foot = overText ? panel.getBoundingClientRect().top - MENU_ROOM : innerHeight;
  if (bottom > foot || top < head - GAP) window.scrollBy(0, Math.min(bottom - (overText ? foot : foot / 2), top - head));
}

// Lets a stylesheet place things above a panel.
export function publishHeight(panel, property) {
  const publish = () => document.documentElement.style.setProperty(property, `${panel.offsetHeight}px`);
  new ResizeObserver(publish).observe(panel);
}

// iOS lays its keyboard over the page, where Android shrinks the page.
for (const type of ["resize", "scroll"]) {
  visualViewport.addEventListener(type, () => {
    const covered = Math.max(0, innerHeight - visualViewport.height - visualViewport.offsetTop);
    document.documentElement.style.setProperty("--keyboard", `${covered}px`);
  });
}
