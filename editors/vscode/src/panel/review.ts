import * as path from "node:path";
import * as vscode from "vscode";
import type { Connection } from "../connection";
import type { Run, Undone } from "../protocol";
import type { Conversation } from "./conversation";
import { changesOf } from "./diffs";
import type { Entry } from "./entries";

/** Brings a conversation's outcomes up to date: what each changed, and whether it is undone. */
export async function review(connection: Connection, conversation: Conversation): Promise<void> {
  const { transcript, folder } = conversation;
  const outcomes = transcript.all("outcome");
  if (!outcomes.length) return;
  const { runs } = await connection.execute<{ runs: Run[] }>("od.listRuns", {
    folder,
    quiet: true,
  });
  for (const outcome of outcomes.reverse()) {
    const undoneBy = runs.find(({ id }) => id === outcome.run)?.undoneBy ?? null;
    if (undoneBy !== (outcome.undoneBy ?? null)) transcript.change(outcome, { undoneBy });
    // A run that was cut short has not said what it changed.
    const mayHaveFiles = outcome.files.length > 0 || outcome.status === "failed";
    if (outcome.hasCheckpoint !== undefined || !mayHaveFiles) continue;
    const changes = await changesOf(connection, outcome.run);
    const findings = new Map(outcome.files.map((file) => [file.path, file.findings]));
    const files = changes?.map(({ path, change }) => ({
      path,
      change,
      findings: findings.get(path) ?? [],
    }));
    transcript.change(outcome, { hasCheckpoint: !!changes, files: files ?? outcome.files });
  }
}

/** Undoes the run, or if it is undone, the undo. */
export async function undoOrRedo(
  connection: Connection,
  conversation: Conversation,
  outcome: Entry<"outcome">,
): Promise<void> {
  if (outcome.isUndoing) return;
  const { transcript } = conversation;
  transcript.change(outcome, { isUndoing: true });
  try {
    const run = outcome.undoneBy ?? outcome.run;
    const { kept, error } = await connection.execute<Undone>("od.undoRun", { run, quiet: true });
    if (error) conversation.complain(error);
    if (kept.length) {
      const text = `Left as they are: ${kept.map((file) => file.path).join(", ")}.`;
      transcript.add({ kind: "note", tone: "warning", text });
    }
    await review(connection, conversation);
  } finally {
    transcript.change(outcome, { isUndoing: false });
  }
}

/** An undo from the palette or a terminal sends no event, but it does touch a run's files. */
export function watchRunFiles(shown: () => Conversation, onTouch: () => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*");
  let timer: NodeJS.Timeout | undefined;
  const touched = (uri: vscode.Uri) => {
    const { transcript, folder, activity } = shown();
    if (!folder || activity) return;
    const name = path.relative(folder, uri.fsPath).replaceAll(path.sep, "/");
    if (!transcript.all("outcome").some(({ files }) => files.some((f) => f.path === name))) return;
    clearTimeout(timer);
    timer = setTimeout(onTouch, 1000);
  };
  const events = [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete];
  return vscode.Disposable.from(watcher, ...events.map((on) => on(touched)));
}
