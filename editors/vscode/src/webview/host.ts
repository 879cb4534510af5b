import type { Request } from "../panel/messages";

declare function acquireVsCodeApi(): { postMessage(request: Request): void };

const api = acquireVsCodeApi();

export function post(request: Request): void {
  api.postMessage(request);
}
