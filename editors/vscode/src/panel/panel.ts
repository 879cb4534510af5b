import type * as vscode from "vscode";
import type { Connection } from "../connection";

export function registerPanel(context: vscode.ExtensionContext, connection: Connection): void {
  context.subscriptions.push(connection.onStateChange(() => undefined));
}
