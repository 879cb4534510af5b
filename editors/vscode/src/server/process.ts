import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type * as vscode from "vscode";
import {
  CloseAction,
  ErrorAction,
  LanguageClient,
  type Middleware,
  RevealOutputChannelOn,
  type InitializeParams,
} from "vscode-languageclient/node";
import { messageOf } from "../messages";
import { SECTION } from "../settings";
import { SYNCED } from "./documents";
import { environment } from "./environment";

const START_MS = 60_000;
const STOP_MS = 5000;
const EXTENSIONS = { events: true, transcript: true, ask: true, choose: true, save: true };
// The latest that the extension needs. A server from a checkout may lack them at the same version.
const NEEDED_COMMANDS = ["od.showConversation", "od.preview"];

class Client extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { od: EXTENSIONS };
  }

  /** To the log only: `Server` says what went wrong, once, and what to do about it. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

/** One `od-lsp serve`, and the client that speaks to it. Neither is ever started twice. */
export class ServerProcess {
  readonly client: LanguageClient;
  /** Settles once the process has gone, for whatever reason. */
  readonly ended: Promise<void>;
  private readonly child: ChildProcessWithoutNullStreams;
  private lastWords = "";

  /** `cwd` is never the project, where Python and version managers would find things to run. */
  constructor(
    readonly program: string,
    cwd: string,
    log: vscode.LogOutputChannel,
    middleware: Middleware,
  ) {
    const child = (this.child = spawn(program, ["serve"], { cwd, env: environment() }));
    this.ended = once(child, "exit").then(
      ([status, signal]) => log.info(`${program} ended with ${String(signal ?? status)}.`),
      (error: unknown) => log.error((this.lastWords = messageOf(error))),
    );
    createInterface(child.stderr).on("line", (line) => {
      log.warn(line);
      this.lastWords = line.trim() || this.lastWords;
    });
    const streams = () => Promise.resolve({ reader: child.stdout, writer: child.stdin });
    this.client = new Client(SECTION, "od-lsp", streams, {
      documentSelector: SYNCED,
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => ({
          action: CloseAction.DoNotRestart,
          message: "The connection has closed.",
          handled: true,
        }),
      },
      middleware,
    });
  }

  get version(): string {
    return this.client.initializeResult?.serverInfo?.version ?? "0";
  }

  /** Throws, and leaves no process, if it does not answer or is older than `oldest`. */
  async start(oldest: string): Promise<void> {
    const timer = setTimeout(() => {
      this.lastWords = "It did not answer within a minute.";
      this.child.kill("SIGKILL");
    }, START_MS);
    const starting = this.client.start().then(
      () => true,
      () => false,
    );
    const isUp = await Promise.race([starting, this.ended]);
    clearTimeout(timer);
    if (!isUp) {
      await this.stop();
      throw new Error(`${this.program} did not start. ${this.lastWords}`.trim());
    }
    const { version } = this;
    const commands = this.client.initializeResult?.capabilities.executeCommandProvider?.commands;
    const isOlder = version.localeCompare(oldest, "en", { numeric: true }) < 0;
    if (isOlder || !NEEDED_COMMANDS.every((name) => commands?.includes(name))) {
      await this.stop();
      throw new Error(`The od-lsp at ${this.program} (${version}) is too old for this extension.`);
    }
  }

  /** It gets time to end its agents. */
  async stop(): Promise<void> {
    const timer = setTimeout(() => this.child.kill("SIGKILL"), 2 * STOP_MS);
    if (!this.client.isRunning()) this.child.kill();
    await this.client.dispose(STOP_MS).catch(() => this.child.kill());
    await this.ended;
    clearTimeout(timer);
  }
}
