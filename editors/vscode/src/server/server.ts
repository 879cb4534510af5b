import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import type { AskHandler, ChooseHandler, Connection } from "../connection";
import type { RunEvent } from "../protocol";

export class Server implements Connection {
  state: Connection["state"] = "starting";
  private readonly events = new vscode.EventEmitter<{ run: string; event: RunEvent }>();
  private readonly states = new vscode.EventEmitter<Connection["state"]>();
  readonly onEvent = this.events.event;
  readonly onStateChange = this.states.event;
  private readonly client = new LanguageClient(
    "od",
    "od-lsp",
    { command: "od-lsp", args: ["serve"] },
    {
      documentSelector: ["html", "css", "markdown"].map((language) => ({
        scheme: "file",
        language,
      })),
    },
  );

  async restart(): Promise<void> {
    this.client.registerFeature({
      fillClientCapabilities(capabilities) {
        capabilities.experimental = {
          od: { events: true, transcript: true, ask: true, choose: true },
        };
      },
      initialize: () => undefined,
      clear: () => undefined,
      getState: () => ({ kind: "static" }),
    });
    this.client.onNotification("od/event", (params: { run: string; event: RunEvent }) =>
      this.events.fire(params),
    );
    await this.client.start();
    this.states.fire((this.state = "running"));
  }

  stop(): Promise<void> {
    return this.client.stop();
  }

  execute<T>(
    command: string,
    args: object = {},
    token = new vscode.CancellationTokenSource().token,
  ): Promise<T> {
    return this.client.sendRequest<T>(
      "workspace/executeCommand",
      { command, arguments: [args] },
      token,
    );
  }

  onAsk(handler: AskHandler): void {
    this.client.onRequest("od/ask", handler);
  }

  onChoose(handler: ChooseHandler): void {
    this.client.onRequest("od/choose", handler);
  }
}
