import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { launchSettings } from "../settings";
import { inVenv, isAllowed, isProgram, programsNamed, projectFolders } from "./environment";

const VENVS = [".venv", "venv", ".env", "env"];

/** The server that `od.server.path` names, if that is set and may be used. Throws if it is wrong. */
export function configuredServer(): string | undefined {
  const setting = launchSettings().path;
  if (!setting) return undefined;
  const [project = ""] = projectFolders();
  const named = setting
    .replace(/^"(.*)"$/, "$1")
    .replace(/^(~|\$\{userHome\})(?=[/\\])/, () => os.homedir())
    .replace("${workspaceFolder}", () => project);
  const file =
    path.basename(named) === named ? programsNamed(named)[0] : path.resolve(project, named);
  if (!vscode.workspace.isTrusted && !(file && isAllowed(file))) return undefined;
  if (file && isProgram(file)) return file;
  throw new Error(`The setting od.server.path names ${file ?? named}, which is not a program.`);
}

/** Those that the user has installed, the project's first. */
export function installedServers(): string[] {
  const folders = vscode.workspace.isTrusted ? projectFolders() : [];
  const venvs = folders.flatMap((folder) => VENVS.map((name) => path.join(folder, name)));
  const inProject = venvs.map((venv) => inVenv(venv, "od-lsp")).filter(isProgram);
  return [...new Set([...inProject, ...programsNamed("od-lsp")])];
}
