import * as vscode from "vscode";
import { registerCommands } from "./commands/register";
import { registerFixAll } from "./fixAll";
import { registerPanel } from "./panel/panel";
import { registerPreview } from "./preview";
import { Server } from "./server/server";
import { registerStatus } from "./status";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("od-lsp", { log: true });
  server = new Server(context, log);
  context.subscriptions.push(log);
  registerStatus(context, server);
  registerCommands(context, server);
  registerFixAll(context);
  registerPanel(context, server);
  registerPreview(context, server);
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
