import * as vscode from "vscode";

export const SECTION = "od";

/** The rest of the section is the extension's own, and the server would refuse it. */
const SERVER_KEYS = [
  "preset",
  "rules",
  "overrides",
  "ignore",
  "brand",
  "site-root",
  "lintWorkspace",
  "severity",
  "agent",
  "instructions",
  "metadata",
  "repair-rounds",
];

/** Only what somebody has set: to the server, a default would pass for a choice. */
export function settingsForServer(): Record<string, unknown> {
  const settings = vscode.workspace.getConfiguration(SECTION);
  const chosen = SERVER_KEYS.filter((key) => {
    const levels = settings.inspect(key);
    return (levels?.workspaceValue ?? levels?.globalValue) !== undefined;
  });
  return Object.fromEntries(chosen.map((key) => [key, settings.get(key)]));
}

/** package.json restricts both, so VS Code leaves out an untrusted workspace's values. */
export function launchSettings(): { path: string; environment: Record<string, string> } {
  const settings = vscode.workspace.getConfiguration(`${SECTION}.server`);
  return {
    path: (settings.get<string | null>("path") ?? "").trim(),
    environment: settings.get("environment", {}),
  };
}
