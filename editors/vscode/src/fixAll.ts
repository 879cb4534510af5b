import * as vscode from "vscode";
import { notify, reporting } from "./messages";
import { SECTION } from "./settings";

const KIND = "source.fixAll.od";

async function safeFixes({ uri }: vscode.TextDocument): Promise<vscode.TextEdit[]> {
  const start = new vscode.Range(0, 0, 0, 0);
  const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    "vscode.executeCodeActionProvider",
    uri,
    start,
    KIND,
  );
  return actions[0]?.edit?.get(uri) ?? [];
}

async function fixActiveFile(): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) throw new Error("Open the file to fix first.");
  const edit = new vscode.WorkspaceEdit();
  const { version } = document;
  edit.set(document.uri, await safeFixes(document));
  if (edit.size === 0) notify("Information", "Nothing in this file has a safe fix.");
  else if (document.version === version) await vscode.workspace.applyEdit(edit);
}

export function registerFixAll(context: vscode.ExtensionContext): void {
  context.subscriptions.push(
    vscode.commands.registerCommand("odLsp.fixAll", () => reporting(fixActiveFile)),
    vscode.workspace.onWillSaveTextDocument((event) => {
      const isOn = vscode.workspace.getConfiguration(SECTION, event.document).get("fixAllOnSave");
      // A save on a timer comes in the middle of typing.
      if (isOn && event.reason !== vscode.TextDocumentSaveReason.AfterDelay) {
        event.waitUntil(safeFixes(event.document));
      }
    }),
  );
}
