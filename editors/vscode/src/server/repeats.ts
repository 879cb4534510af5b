// The server speaks as if it were alone. VS Code shows some of the same things by itself.
import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient";

const WITH_CSS_SUPPORT = ["css", "scss", "less", "html", "handlebars", "vue", "svelte", "astro"];
const COLOR_LITERAL = /^(#[\da-f]+|[a-z]+|(rgba?|hsla?|hwb|(ok)?l(ab|ch))\([^()]*\))$/i;
// What comes before a colour in an attribute or a class, where VS Code sees none.
const OUTSIDE_CSS = /["'=[-]$/;
// A finding's message, and the title of its rule's page.
const MESSAGE_AND_TITLE = /^(`{3,})text\n.*\n\1\n\n# ([\w-]+)$/gm;

function hasOwnSwatch(document: vscode.TextDocument, range: vscode.Range): boolean {
  const before = new vscode.Range(
    range.start.with({ character: Math.max(0, range.start.character - 1) }),
    range.start,
  );
  return COLOR_LITERAL.test(document.getText(range)) && !OUTSIDE_CSS.test(document.getText(before));
}

export const withoutRepeats: Middleware = {
  async provideDocumentColors(document, token, next) {
    const colors = await next(document, token);
    if (!WITH_CSS_SUPPORT.includes(document.languageId)) return colors;
    return colors?.filter(({ range }) => !hasOwnSwatch(document, range));
  },

  // A second provider would split the outline and the breadcrumbs in two.
  provideDocumentSymbols: (document, token, next) =>
    WITH_CSS_SUPPORT.includes(document.languageId) ? null : next(document, token),

  // The diagnostic is in the same hover, just above.
  async provideHover(document, position, token, next) {
    const hover = await next(document, position, token);
    for (const part of hover?.contents ?? []) {
      if (part instanceof vscode.MarkdownString)
        part.value = part.value.replace(MESSAGE_AND_TITLE, "**$2**");
    }
    return hover;
  },
};
