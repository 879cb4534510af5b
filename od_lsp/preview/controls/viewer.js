// Keeps the page on show up to date. A new frame is made ready out of sight, so nothing flashes.

import { byId } from "./dom.js";
import { Frame, pause } from "./frame.js";

/**
 * @import { Place } from "./frame.js"
 * @import { State } from "./server.js"
 *
 * @typedef {object} Owner
 * @property {(version: string) => { theme: string }} lookFor The theme and outlines for a frame.
 * @property {(page: string) => void} onLink A link has led to another page.
 * @property {() => void} onChange
 */

// A page is shown as it is, if a script or a picture from afar takes longer than this.
const PARSE_MS = 4000;
const LOAD_MS = 700;
const PAINT_MS = 40;
const END_MS = 1000;

export class Viewer {
  /** @type {Frame | undefined} */
  frame;
  #owner;
  /** @type {State | undefined} */
  #wanted;
  /** @type {State | undefined} */
  #shown;
  #isBusy = false;
  /** @type {Map<string, Place>} */
  #places = new Map();
  /**
   * What a frame has said of its place while it was out of sight.
   * @type {WeakMap<Frame, Place>}
   */
  #early = new WeakMap();

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  get place() {
    return this.frame && this.#places.get(this.frame.page);
  }

  /** @param {State} state */
  update(state) {
    this.#wanted = state;
    void this.#catchUp();
  }

  reload() {
    this.#shown = undefined;
    void this.#catchUp();
  }

  /** @param {Frame} [frame] */
  async dress(frame = this.frame) {
    if (!frame) return;
    const look = this.#owner.lookFor(frame.version);
    frame.element.style.colorScheme = ["light", "dark"].includes(look.theme) ? look.theme : "";
    await frame.ask("look", look);
  }

  /** Edits that come during a load wait for it, so that steady typing still shows. */
  async #catchUp() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      while (this.#wanted && this.#wanted !== this.#shown) {
        const [before, state] = [this.#shown, this.#wanted];
        this.#shown = state;
        if (before?.reloads !== state.reloads || !(await this.#swapSheets(before, state))) {
          await this.#load(state);
        }
      }
    } finally {
      this.#isBusy = false;
    }
  }

  /**
   * @param {State} before
   * @param {State} state
   */
  async #swapSheets(before, { sheets, frame: { base } }) {
    const names = Object.keys(sheets).filter((name) => sheets[name] !== before.sheets[name]);
    return !names.length || (await this.frame?.ask("sheets", { names, base })) === true;
  }

  /** @param {State} state */
  async #load({ page, frame: { url, base, sandbox } }) {
    // The next frame would share a stuck one's process, which the browser ends once it is unused.
    if (this.frame && (await this.frame.isStuck())) {
      this.frame.remove();
      await pause(END_MS);
    }
    const frame = new Frame(page, url + (this.#places.get(page)?.address ?? ""), sandbox, {
      onHello: (from, href) => this.#onHello(from, href, base),
      onPlace: (from, place) => this.#onPlace(from, place),
      onLeave: () => this.#owner.onChange(),
    });
    frame.element.className = "loading";
    void this.dress(frame);
    byId("frames").append(frame.element);
    void frame.parsed.then(() => this.#settle(frame));
    await Promise.race([frame.parsed, pause(PARSE_MS)]);
    const isLoaded = await Promise.race([frame.loaded.then(() => true), pause(LOAD_MS)]);
    await this.#settle(frame);
    await pause(PAINT_MS);
    frame.element.className = "";
    if (document.hasFocus() && document.activeElement === this.frame?.element)
      frame.element.focus();
    this.frame?.remove();
    this.frame = frame;
    this.#onPlace(frame, this.#early.get(frame));
    void this.dress();
    this.#owner.onChange();
    if (!isLoaded) void frame.loaded.then(() => this.#settle(frame));
  }

  /** @param {Frame} frame */
  async #settle(frame) {
    const place = this.#places.get(frame.page);
    await Promise.all([this.dress(frame), place && frame.ask("restore", place)]);
  }

  /**
   * @param {Frame} frame
   * @param {Place | undefined} place
   */
  #onPlace(frame, place) {
    // A notice has no version, and stands in for a page whose place is still wanted.
    if (!place || !frame.version) return;
    this.#early.set(frame, place);
    if (frame !== this.frame) return;
    this.#places.set(frame.page, place);
    this.#owner.onChange();
  }

  /**
   * @param {Frame} frame
   * @param {string} href
   * @param {string} base
   */
  #onHello(frame, href, base) {
    void this.dress(frame);
    this.#owner.onChange();
    if (!href.startsWith(base)) return;
    const url = new URL(href);
    const page = decoded(url.pathname.slice(new URL(base).pathname.length));
    if (page === null || page === frame.page) return;
    frame.page = page;
    this.#places.set(page, { address: url.search + url.hash, scrolls: [], slide: -1, slides: 0 });
    this.#owner.onLink(page);
  }
}

/** @param {string} path */
function decoded(path) {
  try {
    // A browser leaves a lone percent sign as it is.
    return decodeURIComponent(path.replace(/%(?![\da-f]{2})/gi, "%25"));
  } catch {
    return null;
  }
}
