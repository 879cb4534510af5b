// Swaps edited sheets in place, so that an open menu or a filled form stays as it is.

let swaps = 0;

/**
 * A browser leaves a lone percent sign as it is.
 * @param {string} address
 */
const decodedPath = (address) =>
  decodeURIComponent(new URL(address).pathname.replace(/%(?![\da-f]{2})/gi, "%25"));

/**
 * @param {string[]} names Their paths in the workspace.
 * @param {string} base The address of the workspace.
 * @returns {Promise<boolean>} False unless the page links each of them itself.
 */
async function swapSheets(names, base) {
  const links = [...document.querySelectorAll("link")].filter(
    (link) =>
      link.relList.contains("stylesheet") && link.href.startsWith(`${new URL(base).origin}/`),
  );
  const linking = names.map((name) =>
    links.filter((link) => {
      const path = decodedPath(link.href);
      const whole = decodedPath(base) + name;
      return link.href.startsWith(base) ? path === whole : whole.endsWith(path);
    }),
  );
  if (linking.some((found) => !found.length)) return false;
  return (await Promise.all(linking.flat().map(swapSheet))).every(Boolean);
}

/**
 * The old one stays until the new one is there, so nothing is ever unstyled.
 * @param {HTMLLinkElement} old
 * @returns {Promise<boolean>}
 */
function swapSheet(old) {
  const link = /** @type {HTMLLinkElement} */ (old.cloneNode());
  const url = new URL(old.href);
  url.searchParams.set("od-swap", String(++swaps));
  link.href = url.href;
  return new Promise((resolve) => {
    link.onerror = () => resolve(false);
    link.onload = () => {
      old.remove();
      resolve(true);
    };
    old.after(link);
  });
}
