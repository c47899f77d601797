// Keeps what is being read in its place while the page changes above it. Not every browser anchors
// its scrolling, and those that do may hold on to a board that is about to go, so the page does it.

/** Just below the bar of links, and a section that one of them has led to. */
const readingLine = 60;

/**
 * The elements to hold still, best first. Rows and small boards change places, and so are not used.
 * @returns {Element[]}
 */
function readingAnchors() {
  const topOf = (/** @type {Element} */ element) => element.getBoundingClientRect().top;
  const isBelowLine = (/** @type {Element} */ element) =>
    element.getBoundingClientRect().bottom > readingLine;
  const parts = [...document.querySelectorAll(".featured, #latest, main section:not(#live)")];
  const starting = parts.filter((part) => topOf(part) >= 0 && topOf(part) < 0.6 * innerHeight);
  const nested = [];
  /** @type {Element | undefined} */
  let inner = document.querySelector("main") ?? undefined;
  while (inner && !inner.matches("table, svg, .tiles, .bracket")) {
    inner = [...inner.children].find(isBelowLine);
    if (inner) nested.unshift(inner);
  }
  const later = parts.filter((part) => topOf(part) > readingLine);
  return [...starting, ...nested.filter((element) => element.closest("section")), ...later];
}

/** @param {() => void} change */
export function keepingPlace(change) {
  const anchors = scrollY > 0 ? readingAnchors() : [];
  const tops = anchors.map((anchor) => anchor.getBoundingClientRect().top);
  change();
  for (const [index, anchor] of anchors.entries()) {
    // A section may have been made anew in another place.
    const now = anchor.isConnected ? anchor : anchor.id !== "" && document.getElementById(anchor.id);
    if (now) {
      const shift = now.getBoundingClientRect().top - tops[index];
      if (Math.abs(shift) >= 0.5) scrollBy(0, shift);
      return;
    }
  }
}
