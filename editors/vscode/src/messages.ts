import * as vscode from "vscode";
import { forEditor } from "./wording";

export function messageOf(error: unknown): string {
  return forEditor(error instanceof Error ? error.message : String(error));
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** For a label, where `$(name)` would be drawn as an icon. */
export function plain(text: string): string {
  return text.replace(/\s+/g, " ").replaceAll("$(", "\\$(").trim();
}

/** VS Code makes `[words](command:…)` in a message a link that runs the command. */
export function inert(message: string): string {
  return message.replaceAll("](", "] (");
}

/** Each button runs a command. It does not wait, since a message may stay open for good. */
export function notify(
  level: "Information" | "Warning" | "Error",
  message: string,
  buttons: Record<string, string> = {},
): void {
  void vscode.window[`show${level}Message`](inert(message), ...Object.keys(buttons)).then(
    (chosen) => {
      const command = chosen && buttons[chosen];
      return command && vscode.commands.executeCommand(command);
    },
  );
}

/** Runs something that the person asked for, and tells them if it fails. */
export async function reporting(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof vscode.CancellationError)) notify("Error", messageOf(error));
  }
}
