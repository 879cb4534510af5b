import * as vscode from "vscode";
import type {
  ProgressToken,
  WorkDoneProgressBegin,
  WorkDoneProgressEnd,
  WorkDoneProgressReport,
} from "vscode-languageclient";
import type { RunEvent } from "../protocol";

export interface Task {
  title: string;
  message?: string;
  percentage?: number;
  cancel: () => void;
}

/** What the server is busy with: its progress bars, and the runs that are going on. */
export class Work {
  readonly tasks = new Map<ProgressToken, Task>();
  /** The brief of each, by its id. */
  readonly runs = new Map<string, string>();
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onChange = this.changes.event;

  progress(
    token: ProgressToken,
    news: WorkDoneProgressBegin | WorkDoneProgressReport | WorkDoneProgressEnd,
    cancel: () => void,
  ): void {
    const task = this.tasks.get(token);
    if (news.kind === "begin") this.tasks.set(token, { ...news, cancel });
    else if (news.kind === "end") this.tasks.delete(token);
    else if (task) this.tasks.set(token, { ...task, ...news });
    this.changes.fire();
  }

  event(run: string, event: RunEvent): void {
    if (event.type === "start") this.runs.set(run, event.brief);
    else if (event.type === "done") this.runs.delete(run);
    else return;
    void vscode.commands.executeCommand("setContext", "odLsp.hasRun", this.runs.size > 0);
    this.changes.fire();
  }

  clear(): void {
    this.tasks.clear();
    this.runs.clear();
    void vscode.commands.executeCommand("setContext", "odLsp.hasRun", false);
    this.changes.fire();
  }
}
