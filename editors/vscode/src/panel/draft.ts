import * as path from "node:path";
import * as vscode from "vscode";
import type { Chips } from "./messages";

export interface Subject {
  file: string;
  /** As the server takes it: `12:40`. */
  range?: string;
}

/** A brief that has not been sent, with what goes along. */
export interface Draft {
  text: string;
  subject: Subject | null;
  attachments: string[];
}

export const EMPTY_DRAFT: Draft = { text: "", subject: null, attachments: [] };

/** A brief that came back, in front of whatever has been written since. */
export function merged(returned: Draft, since: Draft): Draft {
  return {
    text: [returned.text, since.text].filter(Boolean).join("\n\n"),
    subject: since.subject ?? returned.subject,
    attachments: [...new Set([...returned.attachments, ...since.attachments])],
  };
}

/** The workspace's file that is in view, with its selected lines. */
export function subjectInView(): Subject | null {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find(
    (each) => each?.document.uri.scheme === "file" && folderOf(each.document.uri.fsPath),
  );
  if (!editor) return null;
  const file = editor.document.uri.fsPath;
  const { start, end, isEmpty } = editor.selection;
  // A selection of whole lines ends at the start of the next.
  const last = end.character === 0 ? end.line : end.line + 1;
  return isEmpty ? { file } : { file, range: `${start.line + 1}:${last}` };
}

export function folderOf(file: string): string | undefined {
  return vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file))?.uri.fsPath;
}

export function chipsOf({ subject, attachments }: Draft): Chips {
  const inView = subjectInView();
  const isTaken = inView?.file === subject?.file && inView?.range === subject?.range;
  return {
    subject: subject && labelOf(subject),
    offered: inView && !isTaken ? labelOf(inView) : null,
    attachments: attachments.map((file) => path.basename(file)),
  };
}

function labelOf({ file, range }: Subject): string {
  const lines = range ? `:${[...new Set(range.split(":"))].join("–")}` : "";
  return path.basename(file) + lines;
}

export async function pickFiles(
  folder: string | undefined,
  options: vscode.OpenDialogOptions,
): Promise<string[]> {
  const defaultUri = folder ? vscode.Uri.file(folder) : undefined;
  const picked = await vscode.window.showOpenDialog({ defaultUri, ...options });
  return (picked ?? []).map((uri) => uri.fsPath);
}
