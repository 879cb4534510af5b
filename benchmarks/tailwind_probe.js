// Runs in Chromium for tailwind.py: how each sample's computed style differs under two sheets.
({ sheets, samples, isDark, isActive }) => {
  const sides = (pattern) => ["top", "right", "bottom", "left"].map((x) => pattern.replace("@", x));
  const corners = ["top-left", "top-right", "bottom-right", "bottom-left"];
  const TRANSFORMS = ["transform", "translate", "scale", "rotate"];
  const PROPERTIES = [
    ...`color background-color background-image background-clip background-size background-repeat
    opacity fill stroke font-family font-size font-weight font-style line-height letter-spacing
    text-transform text-align text-decoration-line text-decoration-color hyphens white-space content
    display visibility position z-index overflow-x overflow-y width height min-width min-height
    max-width max-height aspect-ratio row-gap column-gap flex-direction box-shadow text-shadow filter
    backdrop-filter mix-blend-mode outline-style outline-width outline-color outline-offset
    transition-property transition-timing-function transition-duration animation-name
    animation-duration animation-iteration-count animation-timing-function
    pointer-events`.split(/\s+/),
    ...["@", "margin-@", "padding-@", "border-@-width", "border-@-style", "border-@-color"].flatMap(sides),
    ...corners.map((corner) => `border-${corner}-radius`),
    ...TRANSFORMS,
  ];
  const STATE = /(?<!\\):(hover|focus-visible|focus-within|focus|active|checked|disabled)\b/g;
  const NUMBER = /-?\d*\.?\d+(?:e[+-]?\d+)?/g;

  // Nothing is laid out, so values stay as computed and nothing animates.
  document.documentElement.className = isDark ? "dark" : "";
  document.body.innerHTML = `<style></style><p></p><div style="display:none;color:#123"></div>`;
  const [style, swatch, stage] = document.body.children;
  const targets = samples.map(({ tag, classes }) => {
    const group = stage.appendChild(document.createElement("div"));
    group.innerHTML = `<i></i><${tag}>`;
    const [peer, element] = group.children;
    const names = (family) => [family, ...(classes.match(RegExp(`(?<=${family}-[^\\s:/]+)/\\w+`, "g")) ?? []).map((x) => family + x)];
    group.classList.add(...names("group"));
    peer.classList.add(...names("peer"));
    element.setAttribute("class", classes);
    const parts = [[element]];
    if (/space-|divide|\*|&/.test(classes)) {
      element.innerHTML = "<span></span><svg></svg><p></p>";
      parts.push(...[...element.children].map((child) => [child]));
    }
    for (const pseudo of ["before", "after", "placeholder", "selection", "marker"]) {
      if (classes.includes(pseudo)) parts.push([element, `::${pseudo}`]);
    }
    for (const each of [group, peer, element]) each.toggleAttribute("data-active", isActive);
    return parts;
  });

  // The conditions and states under which each class applies, wherever it is declared.
  function contexts() {
    const found = {};
    const tidy = (query) =>
      query
        .replace(/\(width >= (.*?)\)/, "(min-width: $1)")
        .replace(/not all and \(min-width: (.*?)\)/, "(width < $1)");
    const physical = (name) => name.replace(/(inline|block)-(start|end)/, "left").replace("inset-", "");
    const visit = (rule, selector, conditions) => {
      selector += rule.selectorText ?? "";
      if (rule.conditionText) conditions = [...conditions, tidy(rule.conditionText)];
      if ([...(rule.style ?? [])].some((name) => PROPERTIES.includes(physical(name)))) {
        const kept = conditions.filter((x) => !/hover: hover|red, red|forced-colors/.test(x));
        const states = selector.match(/(?<!\\)\[(aria-|data-|open)[^\]]*\]/g) ?? [];
        for (const [name] of selector.matchAll(/(?<=\.)(?:\\[0-9a-f]+ |\\.|[\w-])+/g)) {
          (found[name] ??= new Set()).add([...new Set([...kept, ...states])].sort().join(" "));
        }
      }
      for (const inner of rule.cssRules ?? []) visit(inner, selector, conditions);
    };
    for (const rule of style.sheet.cssRules) visit(rule, "", []);
    return (name) => [...(found[CSS.escape(name)] ?? [])].sort().join(" | ");
  }

  function read([element, pseudo]) {
    const computed = getComputedStyle(element, pseudo);
    const values = PROPERTIES.map((name) => computed.getPropertyValue(name));
    if (!pseudo) values[PROPERTIES.indexOf("transform")] = `${element.computedStyleMap().get("transform")}`;
    return values;
  }

  const [real, ours] = sheets.map((css) => {
    // A state becomes an attribute, which weighs the same and can be switched on.
    style.textContent = css.replace(STATE, ":is([data-active],[data-is-$1])");
    return { styles: targets.map((parts) => parts.map(read)), contextOf: contexts() };
  });

  function inSrgb(color) {
    swatch.style.color = `color-mix(in srgb, ${color}, ${color})`;
    const [red, green, blue, alpha = 1] = getComputedStyle(swatch).color.replaceAll("none", 0).match(NUMBER);
    return Number(alpha) ? `<${red} ${green} ${blue} ${alpha}>` : "<clear>";
  }

  function tidy(name, value) {
    if (TRANSFORMS.includes(name)) return value === "none" ? value : "some";
    if (name.endsWith("radius") && parseFloat(value) >= 9999) return "full";
    const text = value.replace(/\b(rgba?|oklab|oklch|lab|color)\([^()]*\)/g, inSrgb);
    if (name === "background-image") {
      // Chromium leaves out the colour space where the stops imply it.
      const isOklab = /okl(ab|ch)/.test(value);
      return text.replace(/ in oklab|in oklab, /g, "") + (isOklab ? " in oklab" : "");
    }
    if (name === "box-shadow") {
      const paints = (layer) => !/<clear>| 0px 0px 0px 0px/.test(layer);
      return text.split(", ").filter(paints).join(", ") || "none";
    }
    return text.replace("blur(0px)", "").trim() || "none";
  }

  function agree(name, ...values) {
    const [a, b] = values.map((value) => tidy(name, value));
    const others = b.match(NUMBER);
    const isClose = (number, at) => Math.abs(number - others[at]) < 0.004;
    return a.replace(NUMBER, "#") === b.replace(NUMBER, "#") && (a.match(NUMBER) ?? []).every(isClose);
  }

  return samples.map(({ name }, at) => {
    for (const [part, values] of real.styles[at].entries()) {
      for (const [index, property] of PROPERTIES.entries()) {
        const [a, b] = [values[index], ours.styles[at][part][index]];
        if (a !== b && !agree(property, a, b)) return `${property}: ${a}; ours: ${b}`;
      }
    }
    const [a, b] = [real, ours].map(({ contextOf }) => contextOf(name));
    return /^[^ ]*:[^ ]*$/.test(name) && a !== b ? `applies under: ${a}; ours: ${b}` : "";
  });
}
