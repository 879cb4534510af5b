import * as vscode from "vscode";
import { registerPanel } from "./panel/panel";
import { registerPreview } from "./preview";
import { Server } from "./server/server";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server();
  registerPanel(context, server);
  registerPreview(context, server);
  const status = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  status.text = "od";
  status.show();
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
