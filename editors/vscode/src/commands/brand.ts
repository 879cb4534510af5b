import * as vscode from "vscode";
import { ReferencesRequest } from "vscode-languageclient";
import { notify } from "../messages";
import { activeFile, activeFolder, answered, type Commands, pick } from "./asking";
import { pickEntry } from "./library";

const FORMATS = [
  { label: "CSS", detail: "Custom properties", to: "css", description: "tokens.css" },
  { label: "Tailwind 4", detail: "A @theme block", to: "tailwind4", description: "theme.css" },
  {
    label: "Tailwind 3",
    detail: "A configuration file",
    to: "tailwind3",
    description: "tailwind.config.js",
  },
  {
    label: "Design Tokens",
    detail: "The community group's JSON format",
    to: "dtcg",
    description: "tokens.json",
  },
];
const PAGES = ["html", "htm", "jsx", "tsx", "vue", "svelte", "astro"];

/** Whose brand is meant. */
async function here(): Promise<string | undefined> {
  return activeFile()?.toString() ?? (await activeFolder());
}

export const brandCommands: Commands = {
  showBrand: async (server) => server.execute("od.showBrand", { path: await here() }),
  diffBrand: async (server) => server.execute("od.diffBrand", { new: await here() }),

  async initBrand(server) {
    const out = await activeFolder();
    const { id } = await pickEntry(
      server,
      "Start a Brand",
      "Pick the look that DESIGN.md and tokens.css start from",
      ["direction", "design-system"],
      out,
    );
    await server.execute("od.initBrand", { source: id, out });
  },

  async extractBrand(server) {
    const title = "Extract a Brand from Pages";
    const out = await activeFolder();
    const { isAll } = await pick(title, "Which pages have the look to keep?", [
      { label: "$(root-folder) All in This Folder", isAll: true },
      { label: "$(files) Choose Pages…", isAll: false },
    ]);
    const options = { title, canSelectMany: true, filters: { Pages: PAGES } };
    const paths = isAll
      ? out && [out]
      : answered(await vscode.window.showOpenDialog(options)).map(String);
    await server.execute("od.extractBrand", { paths, out });
  },

  async exportBrand(server) {
    const title = "Export the Brand's Tokens";
    const [path, folder] = [await here(), await activeFolder()];
    const { to, description: name } = await pick(title, "In which format?", FORMATS);
    const { isSaved } = await pick(title, "Where to?", [
      { label: "$(eye) Show It", isSaved: false },
      { label: "$(save-as) Save It As…", isSaved: true },
    ]);
    const defaultUri = folder ? vscode.Uri.joinPath(vscode.Uri.parse(folder), name) : undefined;
    const out = isSaved
      ? answered(await vscode.window.showSaveDialog({ title, defaultUri }))
      : undefined;
    // The dialog has asked about replacing the file, but not about its unsaved text.
    const isEdited = vscode.workspace.textDocuments.some(
      ({ uri, isDirty }) => isDirty && String(uri) === String(out),
    );
    await server.execute("od.exportBrand", {
      path,
      to,
      out: out?.toString(),
      force: isSaved && !isEdited,
    });
  },

  /** Of the token at a code lens, or else at the cursor. */
  async showUses(server, lens) {
    const editor = vscode.window.activeTextEditor;
    const place =
      lens instanceof vscode.Location
        ? lens
        : editor && new vscode.Location(editor.document.uri, editor.selection.active);
    if (!place) throw new Error("Put the cursor on a token first.");
    const client = await server.client();
    const found = await client.sendRequest(ReferencesRequest.type, {
      textDocument: { uri: place.uri.toString() },
      position: client.code2ProtocolConverter.asPosition(place.range.start),
      context: { includeDeclaration: false },
    });
    const uses = await client.protocol2CodeConverter.asReferences(found);
    if (uses?.length)
      await vscode.commands.executeCommand(
        "editor.action.showReferences",
        place.uri,
        place.range.start,
        uses,
      );
    else notify("Information", "No uses of a token were found here.");
  },
};
