// Sets the attribute or class of a theme. The frame's own color-scheme sees to media queries.

/** @typedef {{ host: string, attribute: string, value: string, replaces: string }} Switch */

const THEME_ATTRIBUTE = /^data-(\w+-)?(theme|color-scheme|mode)$/;
const TONE = /\b(dark|light)\b/;

/** @type {(() => void)[]} */
const themeUndos = [];

/**
 * @param {Element} root
 * @param {string} name
 * @param {string | null} value
 */
function setForTheme(root, name, value) {
  /** @param {string | null} to */
  const set = (to) => (to === null ? root.removeAttribute(name) : root.setAttribute(name, to));
  const before = root.getAttribute(name);
  if (before !== value) themeUndos.unshift(() => set(before));
  set(value);
}

/**
 * @param {Element} root
 * @param {string} name
 * @param {boolean} isOn
 */
function classForTheme(root, name, isOn) {
  if (!name || /\s/.test(name) || root.classList.contains(name) === isOn) return;
  root.classList.toggle(name, isOn);
  themeUndos.unshift(() => root.classList.toggle(name, !isOn));
}

/**
 * @param {string} theme "auto", "light", "dark" or the name of one of the page's own.
 * @param {Switch[]} switches
 */
function applyTheme(theme, switches) {
  for (const undo of themeUndos.splice(0)) undo();
  if (theme === "auto" || !document.body) return;
  if (theme === "light" || theme === "dark") {
    for (const root of [document.documentElement, document.body]) turnTo(root, theme);
  }
  const found =
    switches.find(({ value }) => value === theme) ??
    switches.find(({ value }) => TONE.exec(value)?.[0] === theme);
  if (!found) return;
  const root = found.host === "body" ? document.body : document.documentElement;
  if (found.attribute === "class") {
    classForTheme(root, found.replaces, false);
    classForTheme(root, found.value, true);
  } else {
    setForTheme(root, found.attribute, found.value);
  }
}

/**
 * Turns round whatever the markup, or a script, has set to the other tone.
 * @param {Element} root
 * @param {string} tone
 */
function turnTo(root, tone) {
  for (const { name, value } of [...root.attributes]) {
    if (THEME_ATTRIBUTE.test(name)) setForTheme(root, name, value.replace(TONE, tone));
  }
  for (const name of [...root.classList]) {
    if (/^(theme-)?(dark|light)(-mode|-theme)?$/.test(name) && !name.includes(tone)) {
      classForTheme(root, name, false);
      classForTheme(root, name.replace(TONE, tone), true);
    }
  }
}
