import * as vscode from "vscode";
import type { ShowDocumentParams } from "vscode-languageclient";

const LINTED_LANGUAGES = [
  "html",
  "htmldjango",
  "django-html",
  "jinja-html",
  "htmlangular",
  "handlebars",
  "mustache",
  "php",
  "blade",
  "twig",
  "liquid",
  "nunjucks",
  "ejs",
  "erb",
  "css",
  "svg",
  "javascriptreact",
  "typescriptreact",
  "vue",
  "svelte",
  "astro",
];
// By name, since VS Code has a language for these only if some extension adds one.
const LINTED_NAMES = "**/{*.html,*.htm,*.css,*.svg,*.vue,*.svelte,*.astro,od.toml,DESIGN.md}";
// They may hold tokens, and a run has to know if they are unsaved.
const OTHER_LANGUAGES = [
  "markdown",
  "json",
  "jsonc",
  "javascript",
  "typescript",
  "scss",
  "sass",
  "less",
];

export const LINTED = [
  ...["file", "untitled"].flatMap((scheme) =>
    LINTED_LANGUAGES.map((language) => ({ scheme, language })),
  ),
  { scheme: "file", pattern: LINTED_NAMES },
];

export const SYNCED = [
  ...LINTED,
  ...OTHER_LANGUAGES.map((language) => ({ scheme: "file", language })),
];

/** For `od/save`. The server checks afterwards that each was saved. */
export async function save({ uris }: { uris: string[] }): Promise<null> {
  for (const document of vscode.workspace.textDocuments) {
    if (uris.includes(document.uri.toString())) await document.save();
  }
  return null;
}

/** Where it is open already, and never over a preview: the active group may well be showing one. */
export async function show({ uri, selection, takeFocus }: ShowDocumentParams): Promise<void> {
  const file = vscode.Uri.parse(uri);
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const groups = [activeTabGroup, ...all].filter(
    ({ activeTab }) => !(activeTab?.input instanceof vscode.TabInputWebview),
  );
  const isIt = ({ input }: vscode.Tab) =>
    input instanceof vscode.TabInputText && input.uri.toString() === file.toString();
  const group = groups.find(({ tabs }) => tabs.some(isIt)) ?? groups[0];
  const { start, end } = selection ?? {};
  await vscode.window.showTextDocument(file, {
    viewColumn: group?.viewColumn ?? vscode.ViewColumn.Beside,
    preserveFocus: !takeFocus,
    selection:
      start && end && new vscode.Range(start.line, start.character, end.line, end.character),
  });
}
