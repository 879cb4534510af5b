import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient";
import type { Connection } from "../connection";
import { reporting } from "../messages";
import { settingsForServer } from "../settings";
import { show } from "./documents";
import { withoutRepeats } from "./repeats";

// They read no more than linting does, and start nothing.
const LINTING_COMMANDS = ["od.lintWorkspace", "od.showBrand", "od.showUses"];

export function mayRun(command: string): boolean {
  return vscode.workspace.isTrusted || LINTING_COMMANDS.includes(command);
}

/** Where the language client's own behaviour will not do. */
export function middlewareFor(connection: Connection): Middleware {
  return {
    ...withoutRepeats,
    workspace: { configuration: ({ items }) => items.map(settingsForServer) },
    window: {
      showDocument: (params, token, next) =>
        params.external
          ? next(params, token)
          : show(params).then(
              () => ({ success: true }),
              () => ({ success: false }),
            ),
    },
    executeCommand: (command, args: unknown[]) =>
      reporting(() => connection.execute(command, args[0] as object | undefined)),
    async provideCodeActions(document, range, context, token, next) {
      const actions = await next(document, range, context, token);
      return actions?.filter(
        ({ command }) =>
          !command || mayRun(typeof command === "string" ? command : command.command),
      );
    },
    // VS Code can peek at a list of places, which is better than the buttons of `od.showUses`.
    async resolveCodeLens(lens, token, next) {
      const resolved = await next(lens, token);
      if (resolved?.command?.command === "od.showUses") {
        const [{ uri }] = resolved.command.arguments as [{ uri: string }];
        const place = new vscode.Location(vscode.Uri.parse(uri), resolved.range);
        resolved.command = {
          title: resolved.command.title,
          command: "odLsp.showUses",
          arguments: [place],
        };
      }
      return resolved;
    },
  };
}
