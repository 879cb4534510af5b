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

// Content or styles that a script adds after loading, as Tailwind's does, make room for the place.
const RETRY_MS = 50;
const RETRIES = 60;
let retry = 0;

/** @param {Scroll[]} wanted */
function restoreScrolls(wanted, retries = RETRIES) {
  clearTimeout(retry);
  const unmet = wanted.filter((scroll) => !restoreScroll(scroll, retries < RETRIES));
  if (unmet.length && retries) retry = setTimeout(restoreScrolls, RETRY_MS, unmet, retries - 1);
}

/**
 * @param {Scroll} scroll
 * @param {boolean} isRetry
 * @returns {boolean} Whether there is no more to do.
 */
function restoreScroll(scroll, isRetry) {
  /** @type {Element | undefined} */
  let element = scroll.path.length ? document.documentElement : pageScroller();
  for (const index of scroll.path) element = element?.children[index];
  if (!element) return false;
  // The reader has moved on.
  if (isRetry && scrolls.has(element) && !restoredTo.has(element)) return true;
  element.scrollTo({ left: scroll.x, top: scroll.y, behavior: "instant" });
  scrolls.set(element, scroll);
  restoredTo.set(element, offsetOf(element));
  return Math.hypot(element.scrollLeft - scroll.x, element.scrollTop - scroll.y) < 1;
}
