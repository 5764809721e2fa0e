// On a narrow screen the graph scrolls sideways. Start at its middle, where the phrase is.
const frame = document.querySelector(".graph > div");
if (frame) frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
