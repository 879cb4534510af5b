// Answers the controls. It shares the page's origin, so they trust it no more than the page.

/** @typedef {{ theme: string, switches: Switch[], marks: Mark[], scale: number, isHandheld: boolean }} Look */

const controls = parent;
const version = document.currentScript?.dataset.version;
/** @type {Look | undefined} */
let look;
let lastReport = "";
const ownSheet = new CSSStyleSheet();

/** @param {object} message */
const tell = (message) => controls.postMessage(message, "*");

function reportPlace() {
  const address = location.search + location.hash;
  const place = {
    address,
    scrolls: [...scrolls.values()],
    slide: slideIndex(),
    slides: slides().length,
  };
  const report = JSON.stringify(place);
  if (report !== lastReport) tell({ type: "place", place });
  lastReport = report;
}

function redraw() {
  if (!look) return;
  // A layer's important rules beat the page's own.
  const rules = outlineRules(look.marks, look.scale).join("\n");
  // A phone's scroll bar takes up no room.
  const bars = look.isHandheld ? ":root { scrollbar-width: none }" : "";
  ownSheet.replaceSync(`@layer { @media screen { ${bars} ${rules} } }`);
  const others = document.adoptedStyleSheets.filter((sheet) => sheet !== ownSheet);
  document.adoptedStyleSheets = [...others, ownSheet];
}

/** @type {Record<string, (given: never) => unknown>} */
const requests = {
  /** @param {Look} next */
  look(next) {
    /** @param {Look | undefined} of */
    const themeOf = (of) => JSON.stringify([of?.theme, of?.switches]);
    if (themeOf(next) !== themeOf(look)) applyTheme(next.theme, next.switches);
    look = next;
    redraw();
  },
  /** @param {{ scrolls: Scroll[], slide: number }} place */
  restore(place) {
    goToSlide(Math.min(place.slide, slides().length - 1));
    restoreScrolls(place.scrolls);
  },
  /** @param {{ x: number, y: number }} point */
  point: ({ x, y }) => pointAt(document.elementFromPoint(x, y)),
  /** @param {{ names: string[], base: string }} sheets */
  sheets: ({ names, base }) => swapSheets(names, base),
  ping: () => true,
  step: pointOn,
  wheel: scrollUnder,
  slide: goToSlide,
  reveal,
};

/** @param {MessageEvent<{ id: number, name: string, given: never }>} event */
async function answer(event) {
  if (event.source !== controls) return;
  event.stopImmediatePropagation();
  const { id, name, given } = event.data;
  let value;
  try {
    value = await requests[name]?.(given);
    reportPlace();
  } finally {
    tell({ type: "reply", id, value });
  }
}

/**
 * The frame may not leave the preview.
 * @param {MouseEvent} event
 */
function openElsewhere(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  if (event.defaultPrevented || !(link instanceof HTMLAnchorElement)) return;
  if (link.protocol === "javascript:" || link.hasAttribute("download")) return;
  const target = link.target || document.querySelector("base[target]")?.getAttribute("target");
  if (link.host !== location.host) {
    event.preventDefault();
    open(link.href, "_blank", "noopener");
  } else if (target === "_top" || target === "_parent") {
    event.preventDefault();
    location.assign(link.href);
  }
}

/** A page that takes the focus as it loads would take it from the editor at every keystroke. */
function leaveFocusAlone() {
  for (const owner of [HTMLElement.prototype, window]) {
    const focus = /** @type {(...given: unknown[]) => void} */ (owner.focus);
    owner.focus = function (/** @type {unknown[]} */ ...given) {
      if (document.hasFocus()) focus.apply(this, given);
    };
  }
}

/** @param {Event} event */
function onMove(event) {
  if (event.type === "scroll") noteScroll(event.target);
  else requestAnimationFrame(redraw);
  // After the page's own handlers.
  setTimeout(reportPlace);
}

document.currentScript?.remove();
lendStorage();
// A frame within the page, or a tab of its own, has no controls.
if (window.name === "od-preview" && controls !== window) {
  leaveFocusAlone();
  addEventListener("message", (event) => void answer(event));
  addEventListener("click", openElsewhere);
  for (const type of ["scroll", "resize", "hashchange", "slidechange", "keyup", "click"]) {
    addEventListener(type, onMove, { capture: true, passive: true });
  }
  addEventListener("DOMContentLoaded", () => {
    tell({ type: "hello", version, href: location.href });
    lastReport = ""; // nothing is heard before that
  });
  addEventListener("load", () => {
    // The page's own handlers may set a theme, or lay it out.
    setTimeout(() => {
      if (look) applyTheme(look.theme, look.switches);
      tell({ type: "loaded" });
    });
  });
}
