// The files of this folder run as one script, before any of the page's own.
// This one keeps the reader's place across reloads.

/** @typedef {{ path: number[], x: number, y: number }} Scroll */

/** @type {Map<Element, Scroll>} */
const scrolls = new Map();
/**
 * Where restoring left each scroller. A half-typed page may be too short for the place that is wanted.
 * @type {WeakMap<Element, string>}
 */
const restoredTo = new WeakMap();

/** @param {Element} element */
const offsetOf = (element) => `${element.scrollLeft} ${element.scrollTop}`;
const pageScroller = () => document.scrollingElement ?? document.documentElement;

/**
 * @param {Element} element
 * @returns {number[]}
 */
function pathTo(element) {
  const parent = element.parentElement;
  return parent ? [...pathTo(parent), [...parent.children].indexOf(element)] : [];
}

/** @param {EventTarget | null} target */
function noteScroll(target) {
  const element = target instanceof Element ? target : pageScroller();
  if (restoredTo.get(element) === offsetOf(element)) return;
  restoredTo.delete(element);
  const path = element === pageScroller() ? [] : pathTo(element);
  scrolls.set(element, { path, x: element.scrollLeft, y: element.scrollTop });
}

/** @param {Scroll[]} wanted */
function restoreScrolls(wanted) {
  for (const scroll of wanted) {
    /** @type {Element | undefined} */
    let element = scroll.path.length ? document.documentElement : pageScroller();
    for (const index of scroll.path) element = element?.children[index];
    if (!element) continue;
    element.scrollTo({ left: scroll.x, top: scroll.y, behavior: "instant" });
    scrolls.set(element, scroll);
    restoredTo.set(element, offsetOf(element));
  }
}
